package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/moby/sys/atomicwriter"

	"github.com/placespan/placespan/solve"
)

// storeVersion names the folder of this layout, so that another can stand beside it.
const storeVersion = "v1"

// Store is the path of a folder of finished runs. Each is a file, v1/KEY/SEED.json,
// that appears by a rename once it is whole. So writers need no lock, on a shared
// file system too, and stores merge by copying one over another.
type Store string

func (s Store) path(key string, seed uint64) string {
	return filepath.Join(string(s), storeVersion, key, strconv.FormatUint(seed, 10)+".json")
}

// load returns nil for a run that is absent, or cut short as by a broken copy.
func (s Store) load(key string, seed uint64) (*Run, error) {
	text, err := os.ReadFile(s.path(key, seed))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, s.unusable(err)
	}
	var run Run
	if whole := json.Unmarshal(text, &run) == nil && run.Seed == seed; !whole {
		return nil, nil
	}
	return &run, nil
}

func (s Store) save(key string, run *Run) error {
	text, err := json.Marshal(run, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	path := s.path(key, run.Seed)
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = atomicwriter.WriteFile(path, text, 0o644) // the folders carry the user's umask
	}
	if err != nil {
		return fmt.Errorf("a finished run could not be stored in %s: %w", s, err)
	}
	return nil
}

// create makes the folder if need be, and makes sure that it takes files.
func (s Store) create() error {
	folder := filepath.Join(string(s), storeVersion)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return s.unusable(err)
	}
	trial, err := os.CreateTemp(folder, ".trial-")
	if err != nil {
		return s.unusable(err)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

func (s Store) exists() error {
	if _, err := os.Stat(filepath.Join(string(s), storeVersion)); err != nil {
		return s.unusable(err)
	}
	return nil
}

func (s Store) unusable(cause error) error {
	return &solve.InputError{File: string(s), Message: fmt.Sprintf("this is no usable store of runs (%v); give another folder", cause)}
}
