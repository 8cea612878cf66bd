package cli

import (
	"errors"
	"io"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// run executes a command in this process.
func run(root *cobra.Command, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&errs)
	return execute(root), out.String(), errs.String()
}

func TestExamplesOfHelpRun(t *testing.T) {
	folder := t.TempDir()
	if err := copyExamples(folder); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	root := rootCommand()
	for _, cmd := range append(root.Commands(), root) {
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

func TestSignalPrintsTheBestAnswer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot signal itself on Windows")
	}
	// Signals that come before the search listens must not end the test.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		t.Fatal(err)
	}
	for sent, k := range map[os.Signal]*kind{os.Interrupt: &scheduling, syscall.SIGTERM: &placement} {
		path := filepath.Join(t.TempDir(), "hard.yaml")
		if err := os.WriteFile(path, graphText(k.items, 300, true), 0o600); err != nil {
			t.Fatal(err)
		}
		printed := make(chan string)
		go func() {
			_, stdout, stderr := run(rootCommand(), k.command, path, "--on", "ring:8", "--time", "1h")
			printed <- stdout + stderr
		}()
		for text := ""; text == ""; {
			select {
			case text = <-printed:
				if !strings.Contains(text, "valid, not proven optimal") || !strings.Contains(text, "interrupted") {
					t.Errorf("after %v, %s printed\n%s", sent, k.command, text)
				}
			case <-time.After(50 * time.Millisecond):
				if err := self.Signal(sent); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestPanicIsExitOne(t *testing.T) {
	root := &cobra.Command{Run: func(*cobra.Command, []string) { inBackground(true, func() int { panic("out of cheese") })() }}
	if status, _, stderr := run(root, "now"); status != exitFailure || !strings.Contains(stderr, "internal error: out of cheese") {
		t.Errorf("exit %d with %q", status, stderr)
	}
}

func TestFailedWriteKeepsTheAnswer(t *testing.T) {
	problem, err := format.ReadFile(filepath.Join(repository, "examples", "web-shop.yaml"), format.Input{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := problem.Solve(t.Context(), nil, solve.Options{Deadline: time.Now()})
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	file, err := newOutputFile(filepath.Join(folder, "plan.csv"), resultForms)
	if err := errors.Join(err, os.Remove(folder)); err != nil {
		t.Fatal(err)
	}
	root := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error {
		return (&job{searchFlags: &searchFlags{}, cmd: cmd, file: file, problem: problem}).save(result)
	}}
	status, stdout, stderr := run(root, "now")
	if status != exitFailure || !strings.Contains(stdout, `"reports"`) || !strings.Contains(stderr, "plan.csv was not written") {
		t.Errorf("exit %d with %q and %q", status, stdout, stderr)
	}
}

func TestOutputIsReplacedOnlyWhenWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.json")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := newOutputFile(path, resultForms)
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
