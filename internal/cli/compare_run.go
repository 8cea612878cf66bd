package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/compare"
)

// shardFlag is the value of --shard.
type shardFlag compare.Shard

func (s *shardFlag) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.Atoi(index)
	s.Count, countErr = strconv.Atoi(count)
	if indexErr != nil || countErr != nil || s.Count < 1 || s.Index < 0 || s.Index > s.Count {
		return errors.New("give I/N with I from 0 to N, such as 2/8")
	}
	return nil
}

func (s *shardFlag) Type() string { return "shard" }

func (s *shardFlag) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// execute does the missing runs, here or on a cluster.
func (c *comparison) execute(ctx context.Context, cmd *cobra.Command, plan *compare.Plan, paths []string) error {
	if c.noRun {
		return nil
	}
	var progress func(done, total int)
	var lineBreak string
	if line := startStatusLine(os.Stderr, tally{}, tallyText); line != nil {
		defer line.stop()
		progress, lineBreak = func(done, total int) { line.update(tally{done, total}) }, "\n"
	}
	if !c.onSlurm {
		return plan.Run(ctx, compare.RunOptions{Shard: compare.Shard(c.shard), Jobs: c.jobs, Progress: progress})
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	array := c.array
	array.Command = append([]string{program}, c.taskArguments(cmd, paths)...)
	array.Folder, array.Progress = filepath.Join(c.store, "slurm"), progress
	array.Log = func(message string) {
		fmt.Fprint(cmd.ErrOrStderr(), lineBreak)
		warnf(cmd.ErrOrStderr(), "%s", message)
	}
	return array.Run(ctx, plan)
}

// taskArguments returns the command line of an array task: all that decides the runs, and nothing about the table.
func (c *comparison) taskArguments(cmd *cobra.Command, paths []string) []string {
	args := []string{"compare", "--jobs=1", "--store=" + absolute(c.store)}
	names := []string{"runs", "time", "evaluations", "effort"}
	for _, flag := range inputFlags(&c.input) {
		names = append(names, flag.name)
	}
	for _, name := range names {
		if flag := cmd.Flag(name); flag.Changed && name != "on" {
			args = append(args, "--"+name+"="+flag.Value.String())
		}
	}
	for _, on := range c.platforms {
		args = append(args, "--on="+on)
	}
	for _, method := range c.methods {
		args = append(args, "--algorithm="+method)
	}
	for _, path := range paths {
		args = append(args, absolute(path))
	}
	return args
}

// tally counts the runs that this command has to do.
type tally struct{ done, total int }

func tallyText(elapsed time.Duration, t tally) string {
	text := fmt.Sprintf("%v   %d of %d runs", elapsed.Round(time.Second), t.done, t.total)
	if t.done > 0 {
		left := time.Duration(float64(elapsed) * float64(t.total-t.done) / float64(t.done))
		text += fmt.Sprintf("   about %v left", left.Round(time.Second))
	}
	return text + "   Ctrl-C keeps the finished ones"
}
