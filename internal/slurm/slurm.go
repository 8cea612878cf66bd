// Package slurm does the runs of a comparison as a Slurm job array. It needs
// sbatch, squeue and scancel, and a store that the nodes share.
//
// The store alone says what is done: Slurm is asked only whether the array is
// still there, so no accounting database is needed.
package slurm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// Work is runs, numbered from 0, whose results appear in a store. A *compare.Plan is one.
type Work interface {
	ID() string
	Len() int
	Has(run int) (bool, error)
}

// Array says how to submit work.
type Array struct {
	// Command does all the runs. Each task adds "--shard I/N" to it.
	Command []string
	// Folder takes the job script and the tasks' logs. It also tells this work
	// from the same work on another store.
	Folder string
	// Options go to sbatch, one argument each.
	Options []string
	// Tasks limits the array's size, as does the cluster's own limit.
	Tasks int
	// Retries limits how often unfinished tasks are submitted again.
	Retries int
	// Poll is the longest wait between two calls of squeue. Zero means 30 s.
	Poll time.Duration
	// Log is told of each submission, and Progress of the missing runs that are done. Both may be nil.
	Log      func(message string)
	Progress func(done, total int)
}

const (
	// Polling starts briskly for short jobs, and slows to spare the controller.
	firstPoll   = time.Second
	slowestPoll = 30 * time.Second
	// maxSilences is how many calls of squeue in a row may fail, as while a controller restarts.
	maxSilences = 10
)

// Run returns once no run is missing. It follows an array that is already doing
// this work rather than submit another. If ctx is cancelled, so is the array.
func (a Array) Run(ctx context.Context, work Work) error {
	if err := a.validate(); err != nil {
		return err
	}
	missing := make([]int, work.Len())
	for run := range missing {
		missing[run] = run
	}
	missing, err := stillMissing(work, missing)
	if err != nil || len(missing) == 0 {
		return err
	}
	if a.Folder, err = filepath.Abs(a.Folder); err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(work.ID() + a.Folder))
	j := &job{Array: a, work: work, name: fmt.Sprintf("placespan-%x", sum[:6]), missing: missing, total: len(missing)}
	if err = j.drive(ctx); ctx.Err() != nil {
		if err := j.cancel(context.WithoutCancel(ctx)); err != nil {
			return fmt.Errorf("the array %s may still be running: %w", j.name, err)
		}
		j.logf("cancelled the array %s", j.name)
		return context.Cause(ctx)
	}
	return err
}

// job is one call of Run. Slurm knows its arrays by name, so nothing else need be remembered.
type job struct {
	Array
	work Work
	name string
	// missing is the runs that the store lacked when last asked, and total their number at first.
	missing []int
	total   int
}

func (j *job) logf(format string, args ...any) {
	if j.Log != nil {
		j.Log(fmt.Sprintf(format, args...))
	}
}

func (j *job) drive(ctx context.Context) error {
	live, err := j.live(ctx)
	if err != nil {
		return err
	}
	if live {
		j.logf("following the array %s, which is already doing these runs", j.name)
		if err := j.follow(ctx); err != nil {
			return err
		}
	}
	shards := min(j.work.Len(), j.Tasks, maxArraySize(ctx))
	for submissions := 0; ; submissions++ {
		switch err := j.refresh(); {
		case err != nil || len(j.missing) == 0:
			return err
		case submissions > j.Retries:
			return fmt.Errorf("runs still missing after the last submission: %d; see the logs in %s, and make sure that the nodes share the program, the problems and the store", len(j.missing), j.Folder)
		}
		tasks := shardsOf(j.missing, shards)
		id, err := j.submit(ctx, tasks, shards)
		if err != nil {
			return err
		}
		j.logf("submitted job %s (%s): runs %d, tasks %d, attempt %d of %d", id, j.name, len(j.missing), len(tasks), submissions+1, j.Retries+1)
		if err := j.follow(ctx); err != nil {
			return err
		}
	}
}

// refresh asks only after the runs that were missing, which spares a shared file system.
func (j *job) refresh() (err error) {
	if j.missing, err = stillMissing(j.work, j.missing); err == nil && j.Progress != nil {
		j.Progress(j.total-len(j.missing), j.total)
	}
	return err
}

func stillMissing(work Work, runs []int) (missing []int, err error) {
	for _, run := range runs {
		if done, err := work.Has(run); err != nil {
			return nil, err
		} else if !done {
			missing = append(missing, run)
		}
	}
	return missing, nil
}

// follow returns once the array has left the queue.
func (j *job) follow(ctx context.Context) error {
	silences := 0
	for wait := firstPoll; ; wait += wait / 4 {
		wait = min(wait, cmp.Or(j.Poll, slowestPoll))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		live, err := j.live(ctx)
		if err != nil {
			if silences++; silences == maxSilences {
				return errors.Join(err, fmt.Errorf("the array %s was left running; repeat the command to follow it", j.name))
			}
			continue
		}
		silences = 0
		if err := j.refresh(); err != nil || !live {
			return err
		}
	}
}

// shardsOf returns, in order, the shards that hold any of the runs.
func shardsOf(runs []int, shards int) []int {
	tasks := make([]int, len(runs))
	for i, run := range runs {
		tasks[i] = run % shards
	}
	slices.Sort(tasks)
	return slices.Compact(tasks)
}
