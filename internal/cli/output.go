package cli

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/term"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// renderer writes a result or a problem in a form, such as "json".
type renderer func(w io.Writer, form string) error

// outputFile is the destination of -o, tried out before any work is done.
type outputFile struct {
	name string // as the user gave it
	path string // with links followed, so that they survive the replacement
	form string
	mode fs.FileMode
}

// newOutputFile makes sure that a file has the extension of one of the forms,
// is none of the inputs, and can be written.
func newOutputFile(name string, forms []string, inputs ...string) (*outputFile, error) {
	refuse := func(format string, args ...any) (*outputFile, error) {
		return nil, &solve.InputError{File: name, Message: fmt.Sprintf(format, args...)}
	}
	out := &outputFile{name: name, path: name, form: formOf(name)}
	if !slices.Contains(forms, out.form) {
		return refuse("the extension picks what is written; end the name with one of .%s", strings.Join(forms, ", ."))
	}
	if slices.ContainsFunc(inputs, out.is) {
		return refuse("this file is an input of the command; choose another name")
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		out.path = target
	}
	if i := slices.IndexFunc(inputs, out.liesIn); i >= 0 {
		return refuse("the command reads the folder %s; write somewhere else", inputs[i])
	}
	folder := filepath.Dir(out.path)
	var err error
	if out.mode, err = newFileMode(folder); err != nil {
		return refuse("cannot write in the folder %s (%v); create it, or choose another", folder, systemCause(err))
	}
	if existing, err := os.Lstat(out.path); err == nil {
		if out.mode = existing.Mode(); !out.mode.IsRegular() || out.mode&0o200 == 0 {
			return refuse("this is not a file that may be replaced (%v); choose another name", out.mode)
		}
	}
	return out, nil
}

func formOf(name string) string {
	switch form := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")); form {
	case "yml":
		return "yaml"
	case "gv":
		return "dot"
	default:
		return form
	}
}

// newFileMode tries a file in the folder, and returns the mode that the user's umask gave it.
func newFileMode(folder string) (fs.FileMode, error) {
	trial, err := os.Create(filepath.Join(folder, ".placespan-"+rand.Text()))
	if err != nil {
		return 0, err
	}
	info, err := trial.Stat()
	if err := errors.Join(err, trial.Close(), os.Remove(trial.Name())); err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

// systemCause drops the name of a temporary file from an error.
func systemCause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// is reports whether an input, under whatever name, is this file.
func (o *outputFile) is(input string) bool {
	other, err := os.Stat(input)
	if input == standardInput {
		other, err = os.Stdin.Stat()
	}
	own, ownErr := os.Stat(o.name)
	return err == nil && ownErr == nil && os.SameFile(own, other)
}

// liesIn reports whether an input is a folder that holds this file, at any depth.
func (o *outputFile) liesIn(input string) bool {
	folder, err := os.Stat(input)
	path, pathErr := filepath.Abs(o.path)
	if err != nil || pathErr != nil || !folder.IsDir() {
		return false
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if parent, err := os.Stat(filepath.Dir(path)); err == nil && os.SameFile(folder, parent) {
			return true
		}
	}
	return false
}

// write replaces the file once the new one is whole.
func (o *outputFile) write(render renderer) error {
	var content bytes.Buffer
	if err := render(&content, o.form); err != nil {
		return err
	}
	if err := atomicwriter.WriteFile(o.path, content.Bytes(), o.mode); err != nil {
		return fmt.Errorf("%s was not written: %w", o.name, systemCause(err))
	}
	return nil
}

// printFile prints a file's content: as it is into a pipe, and with control
// characters escaped on a terminal, since not every form has escapes of its own.
func printFile(stdout io.Writer, form string, render renderer) error {
	if file, ok := stdout.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return render(stdout, form)
	}
	var content strings.Builder
	if err := render(&content, form); err != nil {
		return err
	}
	_, err := io.WriteString(stdout, display.PrintableLines(content.String()))
	return err
}
