// Package solve holds what scheduling and placement have in common: the
// options of a search, its progress, its outcome and its errors.
package solve

import (
	"math"
	"time"
)

// Auto names the default algorithm, the best that placespan has.
const Auto = "auto"

// Options sets the method and the budget of one search. The zero value runs
// [Auto] on all cores for a fixed amount of counted work.
//
// Without a Deadline, the same problem and options give the same answer on
// every machine and with any number of threads.
type Options struct {
	// Algorithm names the method. Empty means [Auto].
	Algorithm string
	// Params sets the method's parameters by name.
	Params map[string]string
	// Seed picks the random streams. The command's default is 1.
	Seed uint64
	// Threads limits the threads used. Zero means all cores.
	Threads int

	// Effort multiplies the default amount of counted work. Zero means 1.
	Effort float64
	// Evaluations replaces counted work with a number of evaluated answers,
	// for the methods that evaluate whole answers.
	Evaluations int64
	// Deadline replaces counted work with wall-clock time. The first
	// construction always finishes, so a deadline that has passed asks for
	// the first good answer.
	Deadline time.Time

	// Progress is called when the best answer or the bound improves. Calls
	// come from the search's goroutines, one at a time, and hold it up.
	Progress func(Progress)
}

// Validate returns an [*InputError] if the options contradict one another or
// are out of range.
func (o Options) Validate() error {
	budgets := 0
	for _, given := range []bool{o.Effort != 0, o.Evaluations != 0, !o.Deadline.IsZero()} {
		if given {
			budgets++
		}
	}
	switch {
	case budgets > 1:
		return Inputf("effort, evaluations and a time limit are three ways to set the budget; give one")
	case !(o.Effort >= 0) || math.IsInf(o.Effort, 0):
		return Inputf("effort is %v; give a positive number", o.Effort)
	case o.Evaluations < 0:
		return Inputf("evaluations is %d; give a positive number", o.Evaluations)
	case o.Threads < 0:
		return Inputf("threads is %d; give a positive number, or 0 for all cores", o.Threads)
	}
	return nil
}

// Progress is the state of a running search, in the problem's own units.
type Progress struct {
	Elapsed time.Duration
	// Evaluations counts the whole answers evaluated so far, for the methods
	// that count them.
	Evaluations int64
	// Best is the objective of the best valid answer, or +Inf before the first.
	Best float64
	// Bound is a value that no answer can beat.
	Bound float64
}
