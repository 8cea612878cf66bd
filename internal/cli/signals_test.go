//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/placespan/placespan/solve"
)

// process returns a command line to run in a folder that holds only tasks.yaml, and its standard error.
func process(t *testing.T, line string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "placespan", strings.Fields(line)...)
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	must(t, os.WriteFile(filepath.Join(cmd.Dir, "tasks.yaml"), graphText(solve.Tasks, 3000, true), 0o600))
	return cmd, &stderr
}

// requireEnd waits for a process, and checks how it ended and what it left in its folder.
func requireEnd(t *testing.T, cmd *exec.Cmd, end, files string) {
	t.Helper()
	_ = cmd.Wait() // the state tells more
	entries, err := os.ReadDir(cmd.Dir)
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); cmd.ProcessState.String() != end || got != files {
		t.Errorf("ended with %v and left %s, want %s and %s\n%s", cmd.ProcessState, got, end, files, cmd.Stderr)
	}
}

func TestSignalInASearchKeepsTheBestAnswer(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if sent == syscall.SIGHUP && signal.Ignored(sent) { // as under nohup
			continue
		}
		cmd, _ := process(t, "schedule tasks.yaml --on 4 -a classifier --trace=1 --time 1h -o plan.json")
		pipe, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		stdout := bufio.NewReader(pipe)
		_, err = stdout.ReadString('\n') // the trace shows that the search runs
		must(t, err)
		must(t, cmd.Process.Signal(sent))
		if summary, _ := io.ReadAll(stdout); !bytes.Contains(summary, []byte("interrupted")) {
			t.Errorf("after %v it printed\n%s", sent, summary)
		}
		requireEnd(t, cmd, "exit status 0", "plan.json tasks.yaml")
		if status, _, stderr := run(rootCommand(), "check", filepath.Join(cmd.Dir, "tasks.yaml"), filepath.Join(cmd.Dir, "plan.json")); status != exitAnswer {
			t.Errorf("after %v, check exits %d: %s", sent, status, stderr)
		}
	}
}

func TestAnswerOutlivesAnInterruptedPipeline(t *testing.T) {
	cmd, stderr := process(t, "schedule tasks.yaml --on 4 -a classifier --trace=1 --time 1h")
	temporary := t.TempDir()
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = stdout.Read(make([]byte, 1))
	must(t, errors.Join(err, stdout.Close(), cmd.Process.Signal(syscall.SIGINT)))
	requireEnd(t, cmd, "exit status 141", "tasks.yaml")
	_, kept, _ := strings.Cut(strings.TrimSpace(stderr.String()), "kept in ")
	if status, _, said := run(rootCommand(), "check", filepath.Join(cmd.Dir, "tasks.yaml"), kept); status != exitAnswer {
		t.Errorf("it said %q, and check exits %d: %s", stderr, status, said)
	}
}

func TestSignalInReadingLeavesNothing(t *testing.T) {
	cmd, _ := process(t, "schedule - --on 4 -o plan.json")
	stdin, err := cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = stdin.Write(bytes.Repeat([]byte("\n"), 1<<20)) // more than a pipe holds, so it returns once reading has begun
	must(t, err)
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	requireEnd(t, cmd, "signal: terminated", "tasks.yaml")
}

func TestSecondSignalEndsAStuckWrite(t *testing.T) {
	cmd, stderr := process(t, "schedule tasks.yaml --on 4 --time 0 --json -o plan.csv")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = stdout.Read(make([]byte, 1)) // the rest is more than the pipe holds
	must(t, err)
	go func() {
		for cmd.Process.Signal(syscall.SIGTERM) == nil {
			time.Sleep(interruptGrace / 10)
		}
	}()
	requireEnd(t, cmd, "signal: terminated", "plan.csv tasks.yaml")
	if !strings.Contains(stderr.String(), "second signal") {
		t.Errorf("it said %q", stderr)
	}
}

func TestClosedPipeLosesNoFile(t *testing.T) {
	for _, c := range []struct{ line, files, says string }{
		{"schedule tasks.yaml --on 4 --time 0 -a classifier --trace -o plan.json --emit order=order.csv", "order.csv plan.json tasks.yaml", ""},
		{"schedule tasks.yaml --on 4 --time 0 --json", "tasks.yaml", "-o FILE would keep it"},
		{"convert tasks.yaml", "tasks.yaml", ""},
	} {
		cmd, stderr := process(t, c.line)
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, stdout.Close())
		must(t, cmd.Start())
		requireEnd(t, cmd, "exit status 141", c.files)
		if !strings.Contains(stderr.String(), c.says) || c.says == "" && stderr.Len() > 0 {
			t.Errorf("%s said %q", c.line, stderr)
		}
	}
}

func TestSignalInWritingLeavesNothing(t *testing.T) {
	cmd, _ := process(t, "generate layered --tasks 500000 -o large.json")
	must(t, cmd.Start())
	for writing := false; !writing; time.Sleep(time.Millisecond) {
		names, err := filepath.Glob(filepath.Join(cmd.Dir, "*"))
		must(t, err)
		for _, name := range names {
			info, err := os.Stat(name)
			writing = writing || err == nil && info.Size() >= draftBuffer && info.Name() != "tasks.yaml"
		}
	}
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	requireEnd(t, cmd, "signal: terminated", "tasks.yaml")
}
