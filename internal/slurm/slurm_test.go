//go:build unix

package slurm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// cluster puts stand-ins for Slurm's programs alone on the PATH. Each records its call, then runs its script.
func cluster(t *testing.T, squeue string) (array Array, calls func() string) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	t.Setenv("STATE", folder)
	for name, body := range map[string]string{"squeue": squeue, "sbatch": "echo 7", "scancel": "", "scontrol": "echo MaxArraySize = 5"} {
		text := "#!/bin/sh\necho " + name + " \"$@\" >>\"$STATE/calls\"\n" + body + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return Array{Command: []string{"work"}, Folder: folder, Tasks: 100, Retries: 2, Poll: time.Millisecond}, func() string {
		text, _ := os.ReadFile(filepath.Join(folder, "calls"))
		return string(text)
	}
}

// work is twenty runs, of which a function says which are missing.
type work func() []int

func (work) ID() string                  { return "work" }
func (work) Len() int                    { return 20 }
func (w work) Has(run int) (bool, error) { return !slices.Contains(w(), run), nil }

func TestRetriesAreBounded(t *testing.T) {
	array, calls := cluster(t, "")
	array.Options = []string{"--partition=short"}
	err := array.Run(t.Context(), work(func() []int { return []int{0, 6, 13, 15} }))
	submission := regexp.MustCompile(`sbatch .* --partition=short .* --array=0-1,3 .*task.sh 5 work\n`)
	if err == nil || len(submission.FindAllString(calls(), -1)) != 3 {
		t.Errorf("%v after\n%s", err, calls())
	}
}

func TestLiveArrayIsFollowedThroughAFailedPoll(t *testing.T) {
	array, calls := cluster(t, `read -r n <"$STATE/n"; echo $((n+1)) >"$STATE/n"; case $n in 1) exit 1;; ''|2) echo 7_1;; esac`)
	err := array.Run(t.Context(), work(func() []int {
		if strings.Count(calls(), "squeue") < 4 {
			return []int{1}
		}
		return nil
	}))
	if err != nil || strings.Contains(calls(), "sbatch") {
		t.Errorf("%v after\n%s", err, calls())
	}
}

func TestInterruptCancelsTheArray(t *testing.T) {
	array, calls := cluster(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	array.Log = func(string) { cancel() }
	err := array.Run(ctx, work(func() []int { return []int{1} }))
	name := regexp.MustCompile(`--job-name=(\S+)`).FindStringSubmatch(calls())
	if !errors.Is(err, context.Canceled) || !strings.Contains(calls(), "scancel --name="+name[1]) {
		t.Errorf("%v after\n%s", err, calls())
	}
}

func TestOptionsThatHideTheArrayAreRefused(t *testing.T) {
	array, calls := cluster(t, "")
	for _, option := range []string{"--array=1", "-Jname", "--clusters=other", "short"} {
		array.Options = []string{option}
		if err := array.Run(t.Context(), work(func() []int { return []int{1} })); err == nil || calls() != "" {
			t.Errorf("%s gave %v after\n%s", option, err, calls())
		}
	}
}
