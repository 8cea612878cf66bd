package ninja

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/placespan/placespan/solve"
)

// scopes unpacks a build, and returns its folder.
func scopes(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	archive, err := txtar.ParseFile("testdata/scopes.txtar")
	if err == nil {
		err = txtar.Write(archive, folder)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// readWith reads the build in a folder after it has replaced one of its files.
func readWith(folder, name, text string) (*Manifest, error) {
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
		return nil, err
	}
	return ReadManifest(filepath.Join(folder, "build.ninja"))
}

func TestSubninjasBecomeOneFile(t *testing.T) {
	folder := scopes(t)
	m, err := ReadManifest(filepath.Join(folder, "build.ninja"))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	err = m.WriteOrdered(&got, [][]string{{"lib/a.o", "app", "lib/b.o"}, {"lib/inner/d.o", "lib/inner/c.o"}})
	if want, _ := os.ReadFile(filepath.Join(folder, "ordered.ninja")); err != nil || got.String() != string(want) {
		t.Errorf("got error %v and\n%s\nwant\n%s", err, &got, want)
	}
}

func TestNinjaRunsTheSameCommandsFromTheCopy(t *testing.T) {
	if _, err := exec.LookPath("ninja"); err != nil {
		t.Skip("needs ninja")
	}
	folder := scopes(t)
	commands := func(file string) []string {
		out, err := exec.CommandContext(t.Context(), "ninja", "-C", folder, "-f", file, "-t", "commands", "app", "lib/b.o", "lib/inner/all").CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return slices.Sorted(strings.Lines(string(out)))
	}
	if got, want := commands("ordered.ninja"), commands("build.ninja"); !slices.Equal(got, want) || len(want) != 5 {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBuildsThatCannotBeRead(t *testing.T) {
	for text, want := range map[string]string{
		"\nsubninja gone.ninja": "rules.ninja:2: ",
		"subninja build.ninja":  "does not include itself",
		"a = " + strings.Repeat("x", 1<<20) + "\nb = " + strings.Repeat("$a", 300): "past the limit of 256 MiB",
	} {
		_, err := readWith(scopes(t), "rules.ninja", text)
		if _, ours := errors.AsType[*solve.InputError](err); !ours || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

// FuzzManifest changes a subninja. Each output that is found can be put in order.
func FuzzManifest(f *testing.F) {
	folder := scopes(f)
	f.Add("a = $b.$$\r\nrule r\n  command = ${a}$\n x\n# $\nbuild $a$ o | $n: r i || j |@ k\n  n = $a$:\ndefault $a\ninclude rules.ninja")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, `/\`) {
			t.Skip("could name a file outside the folder")
		}
		m, err := readWith(folder, "lib/inner.ninja", text)
		if err == nil {
			var chain []string
			for i := range m.outputs.Len() {
				chain = append(chain, m.outputs.Name(i))
			}
			err = m.WriteOrdered(io.Discard, [][]string{chain})
		}
		if _, ours := errors.AsType[*solve.InputError](err); err != nil && !ours {
			t.Fatal(err)
		}
	})
}
