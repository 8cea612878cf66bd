// Package compare runs methods side by side: every [Method] on every [Problem]
// with several seeds, on one thread a run and under one [Budget].
//
// [New] validates a [Comparison]. [Plan.Run] does the runs that its [Store] does
// not yet hold, and [Plan.Report] sums up what the store holds. Any number of
// processes may share a store, each with a [Shard] of the runs.
package compare

import (
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// Comparison says what to compare.
type Comparison struct {
	Problems []Problem
	Methods  []Method
	// Runs is the number of seeds, which count from 1. There may be a million runs in all.
	Runs   int
	Budget Budget
	// Baseline is the label of the method that the others are held against. Empty means the first.
	Baseline string
}

// Problem is one problem on one platform.
type Problem struct {
	// Name and On label it in a report. Stored runs are found by its content.
	Name, On string
	Problem  *format.Problem
	// Reference is the best known objective, if there is one.
	Reference *float64
}

// Budget is what each run may spend. Set at most one field; the zero value is
// each method's default work.
type Budget struct {
	// Time counts from the start of a run, with the problem already read.
	Time time.Duration
	// Evaluations leaves their default work to the methods that count none.
	Evaluations int64
	Effort      float64
}

func (b Budget) options() solve.Options {
	options := solve.Options{Threads: 1, Evaluations: b.Evaluations, Effort: b.Effort}
	if b.Time != 0 {
		options.Deadline = time.Now().Add(b.Time)
	}
	return options
}
