package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/solve"
)

// script gets the number of shards and the command as its arguments, so no shell ever parses a user's text.
const script = `#!/bin/sh
shards=$1
shift
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
`

// defaultMaxArraySize is Slurm's own, for a cluster that does not tell.
const defaultMaxArraySize = 1001

// ownOption matches the options of sbatch with which the array could not be followed.
var ownOption = lazy.Regexp(`^(-[aJMW]|--(array|job-name|clusters?|wrap|wait|test-only)(=|$))`)

func (a Array) validate() error {
	if a.Tasks < 1 || a.Retries < 0 {
		return solve.Inputf("the array has %d tasks and %d retries; give at least 1 and 0", a.Tasks, a.Retries)
	}
	for _, option := range a.Options {
		switch {
		case !strings.HasPrefix(option, "-"):
			return solve.Inputf("%q is no option of sbatch; give each as one word, such as --partition=short", option)
		case ownOption().MatchString(option):
			return solve.Inputf("an array with the sbatch option %q could not be followed; leave it out", option)
		}
	}
	return nil
}

// call runs one of Slurm's programs, without the user's default filters, which could hide the array.
func call(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "SQUEUE_") || strings.HasPrefix(setting, "SCANCEL_")
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(string(exit.Stderr)))
	} else if errors.Is(err, exec.ErrNotFound) {
		return "", solve.Inputf("%s is not on the PATH; run this on a login node of a Slurm cluster", program)
	}
	return strings.TrimSpace(string(out)), err
}

func (j *job) selection() []string {
	return []string{"--name=" + j.name, "--user=" + strconv.Itoa(os.Getuid())}
}

// live reports whether any task has yet to end.
func (j *job) live(ctx context.Context) (bool, error) {
	out, err := call(ctx, "squeue", append(j.selection(), "--all", "--noheader", "--format=%i")...)
	return out != "", err
}

func (j *job) cancel(ctx context.Context) error {
	_, err := call(ctx, "scancel", j.selection()...)
	return err
}

func (j *job) submit(ctx context.Context, tasks []int, shards int) (id string, err error) {
	path := filepath.Join(j.Folder, "task.sh")
	if err = os.MkdirAll(j.Folder, 0o777); err == nil {
		err = atomicwriter.WriteFile(path, []byte(script), 0o644)
	}
	if err != nil {
		return "", solve.Inputf("the store cannot take the job script (%v); give another folder", err)
	}
	logs := filepath.Join(strings.ReplaceAll(j.Folder, "%", "%%"), "%A_%a.log")
	return call(ctx, "sbatch", slices.Concat(
		[]string{"--ntasks=1", "--cpus-per-task=1", "--output=" + logs}, j.Options,
		[]string{"--parsable", "--job-name=" + j.name, "--array=" + ranges(tasks), path, strconv.Itoa(shards)}, j.Command)...)
}

// ranges writes ascending numbers as in "0-3,7".
func ranges(numbers []int) string {
	var parts []string
	for first := 0; first < len(numbers); {
		last := first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		part := strconv.Itoa(numbers[first])
		if last > first {
			part += "-" + strconv.Itoa(numbers[last])
		}
		parts, first = append(parts, part), last+1
	}
	return strings.Join(parts, ",")
}

var sizeLimit = lazy.Regexp(`(?:MaxArraySize|max_array_tasks)\s*=\s*([1-9]\d{0,8})`)

func maxArraySize(ctx context.Context) int {
	config, _ := call(ctx, "scontrol", "show", "config") // without it, sbatch is the judge
	var limits []int
	for _, match := range sizeLimit().FindAllStringSubmatch(config, -1) {
		limit, _ := strconv.Atoi(match[1]) // nine digits at most
		limits = append(limits, limit)
	}
	if limits == nil {
		return defaultMaxArraySize
	}
	return slices.Min(limits)
}
