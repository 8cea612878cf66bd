package cli

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// draftBuffer keeps the calls to the system few, whatever a renderer writes at a time.
const draftBuffer = 256 << 10

// draft is the temporary file that is being written, of which there is one at most.
// It is global so that a signal can remove it.
var draft struct {
	sync.Mutex
	file *os.File
}

// replaceFile gives a path what fill writes, whole or not at all. A mode of 0 is that of any new file.
func replaceFile(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := beginDraft(path, mode)
	if err != nil {
		return err
	}
	defer endDraft()
	buffered := bufio.NewWriterSize(file, draftBuffer)
	fillErr := fill(buffered)
	if err := cmp.Or(buffered.Flush(), fillErr); err != nil { // the disk's own error, which fill may have reworded
		return err
	}
	if mode != 0 {
		_ = file.Chmod(mode) // restores what the umask took; some file systems have no modes
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// tryReplacing finds out whether a path's folder takes a draft.
func tryReplacing(path string) error {
	file, err := beginDraft(path, 0)
	if err != nil {
		return err
	}
	defer endDraft()
	_, err = file.WriteString("\n") // an empty file fits on a full disk
	return cmp.Or(err, file.Close())
}

func beginDraft(path string, mode fs.FileMode) (_ *os.File, err error) {
	draft.Lock()
	defer draft.Unlock()
	name := filepath.Join(filepath.Dir(path), ".placespan-"+rand.Text()[:10]+".tmp")
	draft.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(mode, 0o666))
	return draft.file, err
}

func endDraft() {
	abandonDrafts()
	draft.Unlock()
}

// abandonDrafts removes the draft, unless it has been renamed. It keeps the lock, so that no other is begun.
func abandonDrafts() {
	draft.Lock()
	if draft.file != nil {
		_, _ = draft.file.Close(), os.Remove(draft.file.Name())
		draft.file = nil
	}
}
