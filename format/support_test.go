package format_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(name, text string, input format.Input) (*format.Problem, error) {
	return format.Read(strings.NewReader(text), name, input)
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*solve.InputError](err); !ok || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got  %v\nwant an input error that starts %s", err, want)
	}
}

// sameProblem compares what was read with a native problem, both on the platform of input.
func sameProblem(t *testing.T, name, text string, input format.Input, native string) *format.Problem {
	t.Helper()
	got, err := read(name, text, input)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	want := must(read("f.yaml", native, format.Input{On: input.On, Capacity: input.Capacity, Bandwidth: input.Bandwidth}))
	if got.Hash() != want.Hash() {
		t.Errorf("%s\ngave\n%s\nwant\n%s", text, written(t, "yaml", got), written(t, "yaml", want))
	}
	return got
}

func rejects(t *testing.T, name, text string, input format.Input, message string) {
	t.Helper()
	p, err := read(name, text, input)
	if err == nil {
		err = p.Validate()
	}
	if _, ours := errors.AsType[*solve.InputError](err); !ours || !strings.Contains(err.Error(), message) {
		t.Errorf("%s\ngave %v, want %q", text, err, message)
	}
}

func noted(t *testing.T, p *format.Problem, note string) {
	t.Helper()
	if !strings.Contains(strings.Join(p.Notes, "\n"), note) {
		t.Errorf("notes %q lack %q", p.Notes, note)
	}
}

// accepted reports whether there is no error, and fails the test on any but an input error.
func accepted(t *testing.T, err error) bool {
	t.Helper()
	if _, ok := errors.AsType[*solve.InputError](err); err != nil && !ok {
		t.Fatalf("not an input error: %v", err)
	}
	return err == nil
}

func written(t testing.TB, form string, p *format.Problem) []byte {
	t.Helper()
	var text bytes.Buffer
	if err := format.WriteProblem(&text, form, p); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func saved(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func timesFile(t testing.TB, text string) string { return saved(t, "times", []byte(text)) }
