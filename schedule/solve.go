package schedule

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// Solve searches for the schedule with the earliest finish. It ends when the
// budget is spent, the answer is proven optimal or ctx is cancelled, and returns
// the best schedule seen.
//
// A problem without any schedule gives a result whose status says so. The error
// is a [*solve.InputError] for a faulty problem or options.
func Solve(ctx context.Context, p *Problem, options solve.Options) (*Result, error) {
	return SolveFrom(ctx, p, nil, options)
}

// ValidateOptions returns the [*solve.InputError] that [Solve] would give for
// these options whatever the problem, such as an unknown method or parameter.
func ValidateOptions(options solve.Options) error {
	_, err := methods.Choose(options)
	return err
}

// SolveFrom is [Solve], beginning from a schedule with one slot for each task.
// If that is valid, the result is never worse; if not, it serves as a hint.
func SolveFrom(ctx context.Context, p *Problem, start []Slot, options solve.Options) (*Result, error) {
	method, err := methods.Choose(options)
	if err != nil {
		return nil, err
	}
	return run(ctx, p, start, options, method)
}

func run(ctx context.Context, p *Problem, start []Slot, options solve.Options, method search.Method) (*Result, error) {
	if start != nil && len(start) != len(p.Tasks) {
		return nil, solve.Inputf("the start has %d slots for %d tasks; give one each", len(start), len(p.Tasks))
	}
	began := time.Now()
	budget := portfolio.Begin(ctx, options, defaultWork(p))
	in, err := prepare(p)
	if err != nil {
		return nil, err
	}
	m, err := in.compile()
	if proof, ok := errors.AsType[*infeasibleError](err); ok {
		result := &Result{Outcome: budget.Outcome(math.Inf(1), math.Inf(1))}
		result.Reason = proof.reason
		return result, nil
	} else if err != nil {
		return nil, err
	}
	// Packing, timing and checking the answer takes up to twice as long as compiling did.
	budget.Reserve(2 * time.Since(began))

	s := search.New(m, budget)
	if start != nil {
		s.Start = adopt(m, start)
	}
	if err := method(s); err != nil {
		return nil, err
	}
	return in.conclude(s, start)
}

// conclude checks the search's best schedule, and falls back on a better start.
func (in *instance) conclude(s *search.Search, start []Slot) (*Result, error) {
	slots := in.retime(s.Model, packed(s.Model, s.Best))
	makespan, err := in.check(slots)
	if err != nil {
		return nil, fmt.Errorf("the search made an invalid schedule: %s", err.Error())
	}
	if start != nil {
		if given, err := in.check(start); err == nil && given < makespan {
			slots, makespan = slices.Clone(start), given
		}
	}
	return &Result{Outcome: s.Run.Outcome(makespan, s.Model.BoundValue(s.Bound)), Slots: slots}, nil
}

// defaultWork grows with the problem, from milliseconds to about four seconds of one core.
func defaultWork(p *Problem) int64 {
	const perTaskCubed, least, most = 30_000, 10_000_000, 4_000_000_000
	// Past so many tasks the model outgrows the caches, and a unit of work takes twice the time.
	const cachedTasks = 50_000
	if len(p.Tasks) > cachedTasks {
		return most / 2
	}
	tasks := int64(min(len(p.Tasks), 1000))
	return min(max(perTaskCubed*tasks*tasks*tasks, least), most)
}

// Naive returns the schedule that one gets without a tool, and its makespan: the
// tasks in the problem's order, each in the room where it finishes first. The
// slots are nil if the problem is faulty or has no schedule.
func Naive(p *Problem) (slots []Slot, makespan float64) {
	in, err := index(p)
	if err != nil || len(p.Tasks) == 0 {
		return nil, 0
	}
	m, err := in.compile()
	if err != nil {
		return nil, 0
	}
	b := model.NewBuilder(m)
	b.Build(m.Forward, m.Forward.Order, nil)
	slots = in.retime(m, b.Schedule())
	for _, slot := range slots {
		makespan = max(makespan, slot.End)
	}
	return slots, makespan
}
