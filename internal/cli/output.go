package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// standardStream is the file name that stands for standard input or output.
const standardStream = "-"

// renderer writes a result or a problem in a form, such as "json".
type renderer func(w io.Writer, form string) error

// output is somewhere to write, tried out before any work is done. It is standard
// output, a stream such as a pipe or a device, or a file that is replaced whole.
type output struct {
	name string // as the user gave it
	form string

	stdout io.Writer // nil unless this is standard output
	stream bool
	path   string      // absolute and with links followed, so that they survive the replacement
	mode   fs.FileMode // 0 for a new file
}

// printed returns standard output, for a form.
func printed(stdout io.Writer, form string) *output {
	return &output{name: "standard output", form: form, stdout: stdout}
}

// newOutput makes sure that a name is none of the inputs, and can be written. Unless forms
// is nil, the extension must be one of them; a stream without any gets the first.
func newOutput(stdout io.Writer, name string, forms []string, inputs ...string) (*output, error) {
	out := &output{name: name, form: formOf(name), stream: isStream(name)}
	if out.stream && out.form == "" && forms != nil {
		out.form = forms[0]
	}
	var err error
	switch {
	case name == "":
		return nil, solve.Inputf("the name of a file to write is empty; give one")
	case forms != nil && !slices.Contains(forms, out.form):
		err = fmt.Errorf("the extension picks what is written; end the name with one of .%s", strings.Join(forms, ", ."))
	case name == standardStream:
		return printed(stdout, out.form), nil
	case slices.ContainsFunc(inputs, out.replaces):
		err = errors.New("this file is an input of the command; choose another name")
	case name != os.DevNull && isOpenAs(name, os.Stdout):
		return printed(stdout, out.form), nil
	case out.stream:
		err = out.tryStream()
	default:
		err = out.tryFile(inputs)
	}
	if err != nil {
		return nil, &solve.InputError{File: name, Message: err.Error()}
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

// replaces reports whether an input, under whatever name, is this file.
func (o *output) replaces(input string) bool {
	info, err := os.Stat(input)
	if input == standardStream {
		info, err = os.Stdin.Stat()
	}
	return err == nil && info.Mode().IsRegular() && isFile(o.name, info)
}

// collides reports whether writing one of two outputs would spoil the other.
func (o *output) collides(other *output) bool {
	return o.stdout != nil && other.stdout != nil || o.path != "" && o.path == other.path
}

// tryStream leaves a pipe alone, whose reader would take a trial for the end.
func (o *output) tryStream() error {
	if info, err := os.Stat(o.name); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil
	}
	if err := appendTo(o.name, nil); err != nil {
		return fmt.Errorf("this cannot be written (%w); choose another name", systemCause(err))
	}
	return nil
}

func appendTo(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func (o *output) tryFile(inputs []string) (err error) {
	if o.path, err = resolve(o.name); err == nil {
		if i := slices.IndexFunc(inputs, func(input string) bool { return holds(input, o.path) }); i >= 0 {
			return fmt.Errorf("the command reads the folder %s; write somewhere else", inputs[i])
		}
		err = tryReplacing(o.path)
	}
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s (%w); choose another", filepath.Dir(o.name), systemCause(err))
	}
	existing, err := os.Lstat(o.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil || !existing.Mode().IsRegular():
		return errors.New("this is a folder or a loop of links; give the name of a file")
	case existing.Mode()&0o200 == 0 || errors.Is(appendTo(o.path, nil), fs.ErrPermission):
		return errors.New("this file is read-only; choose another name")
	}
	o.mode = existing.Mode()
	return nil
}

// systemCause drops the name of a temporary file from an error.
func systemCause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// write leaves a file or a stream untouched if render fails.
func (o *output) write(render renderer) error {
	fill := func(w io.Writer) error { return render(w, o.form) }
	switch {
	case o.stdout != nil && !isTerminal(o.stdout):
		return fill(o.stdout)
	case o.path != "":
		return o.failure(replaceFile(o.path, o.mode, fill))
	}
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	if o.stream {
		return o.failure(appendTo(o.name, content.Bytes()))
	}
	_, err := io.WriteString(o.stdout, display.PrintableLines(content.String())) // not every form escapes control characters
	return err
}

// failure puts the user's name for the output in an error of the system.
func (o *output) failure(err error) error {
	if err == nil || isBadInput(err) {
		return err
	}
	return fmt.Errorf("%s was not written: %w", o.name, systemCause(err))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
