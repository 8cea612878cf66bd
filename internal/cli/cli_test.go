package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/solve"
)

// run executes a command in this process.
func run(root *cobra.Command, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	root.SetOut(&out)
	root.SetErr(&errs)
	return execute(root, args), out.String(), errs.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestExamplesOfHelpRun(t *testing.T) {
	t.Chdir(t.TempDir()) // the first example writes the files for the others
	root := rootCommand()
	root.InitDefaultHelpCmd()
	for commands := []*cobra.Command{root}; len(commands) > 0; commands = commands[1:] {
		cmd := commands[0]
		commands = append(commands, cmd.Commands()...)
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			if status, _, stderr := run(rootCommand(), strings.Fields(line)[1:]...); status != exitAnswer {
				t.Errorf("%s exits %d: %s", line, status, stderr)
			}
		}
	}
}

func TestEveryExampleIsListed(t *testing.T) {
	var files []string
	err := fs.WalkDir(os.DirFS(filepath.Join(repository, "examples")), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".go" {
			files = append(files, path)
		}
		return err
	})
	if listed := slices.Sorted(slices.Values(exampleNames())); err != nil || !slices.Equal(files, listed) {
		t.Errorf("the folder has %v (%v), and aboutExamples %v", files, err, listed)
	}
	t.Chdir(filepath.Join(repository, "examples"))
	for _, example := range aboutExamples {
		command, _, _ := strings.Cut(example[1], ": ")
		if strings.HasPrefix(command, "schedule") || strings.HasPrefix(command, "place") {
			if status, _, stderr := run(rootCommand(), append(strings.Fields(command), example[0], "--time=0")...); status != exitAnswer {
				t.Errorf("%s on %s exits %d: %s", command, example[0], status, stderr)
			}
		}
	}
}

func TestInterruptedWorkEndsWithWhatItHas(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("tasks.yaml", graphText(solve.Tasks, 300, true), 0o600),
		os.WriteFile("modules.yaml", graphText(solve.Modules, 300, true), 0o600)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"schedule tasks.yaml --on ring:8 --time 1h", exitAnswer, "interrupted"},
		{"place modules.yaml --on ring:8 --time 1h", exitAnswer, "interrupted"},
		{"schedule tasks.yaml --sweep 2..8 --time 1h --jitter 10% --json", exitAnswer, `"end"`},
		{"schedule tasks.yaml --on 8 --emit shard --worker 1", exitBadInput, "other machines would disagree"},
		{"compare tasks.yaml --on 8 -a island --time 1h", exitFailure, "the same command resumes"},
	} {
		root := rootCommand()
		root.SetContext(ctx)
		if status, stdout, stderr := run(root, strings.Fields(c.line)...); status != c.status || !strings.Contains(stdout+stderr, c.says) {
			t.Errorf("%s exits %d with\n%s%s", c.line, status, stdout, stderr)
		}
	}
}

func TestPanicIsExitOne(t *testing.T) {
	root := &cobra.Command{Run: func(*cobra.Command, []string) { inBackground(true, func() int { panic("out of cheese") })() }}
	if status, _, stderr := run(root, "now"); status != exitFailure || !strings.Contains(stderr, "internal error: out of cheese") {
		t.Errorf("exit %d with %q", status, stderr)
	}
}

func TestOutputIsReplacedOnlyWhenWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.json")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := newOutput(nil, path, resultForms)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		failure error
		want    string
	}{{io.ErrShortWrite, "old"}, {nil, "new"}} {
		err := file.write(func(w io.Writer, _ string) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, step.failure)
		})
		if got, _ := os.ReadFile(path); !errors.Is(err, step.failure) || string(got) != step.want {
			t.Errorf("the file holds %q after %v, want %q", got, err, step.want)
		}
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the private file did not keep its mode: %v, %v", info, err)
	}
}

func TestOverrunIsReported(t *testing.T) {
	for _, c := range []struct {
		limit, took time.Duration
		reported    bool
	}{{0, time.Hour, false}, {10 * time.Second, 10500 * time.Millisecond, false}, {10 * time.Second, 11 * time.Second, true}} {
		var said strings.Builder
		(&timeLimit{given: true, limit: c.limit}).reportOverrun(&said, c.took)
		if (said.Len() > 0) != c.reported {
			t.Errorf("%v of %v: said %q", c.took, c.limit, said.String())
		}
	}
}

func TestStatusText(t *testing.T) {
	for want, progress := range map[string]solve.Progress{
		"1.5 s   no answer yet   Ctrl-C keeps the best":                      {Best: math.Inf(1), Bound: math.Inf(-1)},
		"1.5 s   best 2,000   bound 1,500   gap 25%   Ctrl-C keeps the best": {Best: 2000, Bound: 1500},
	} {
		if got := statusText(1500*time.Millisecond, progress); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
