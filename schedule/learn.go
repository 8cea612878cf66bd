package schedule

import (
	"context"

	"github.com/placespan/placespan/schedule/internal/policy"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/schedule/rules"
	"github.com/placespan/placespan/solve"
)

// Learning is what the classifier system begins with. Every field is optional.
type Learning struct {
	// Start gives the first allocation, as in [SolveFrom].
	Start []Slot
	// Rules replaces the random first rules, say with those learned on another graph.
	Rules []rules.Rule
	// Trace receives each step, until it returns false.
	Trace func(rules.Step) bool
}

// Learn is [Solve] by the [Classifier] algorithm, whatever the options name. It
// also returns the rules as they stood at the end.
func Learn(ctx context.Context, p *Problem, learning Learning, options solve.Options) (*Result, []rules.Rule, error) {
	options.Algorithm = Classifier
	method, err := methods.Choose(options)
	if err == nil && learning.Rules != nil {
		err = rules.Validate(learning.Rules)
	}
	if err != nil {
		return nil, nil, err
	}
	state := search.Learning{Rules: learning.Rules, Trace: learning.Trace}
	result, err := run(ctx, p, learning.Start, options, func(s *search.Search) error {
		s.Learning = state
		defer func() { state = s.Learning }()
		return method(s)
	})
	return result, state.Rules, err
}

// Dispatch times an allocation, which gives each task's processor, under the
// priority policy by which the classifier system and its rivals score theirs: a
// processor never idles while one of its tasks has its data, and takes the one
// with the most paths ahead of it.
func Dispatch(p *Problem, allocation []int) (*Result, error) {
	if len(allocation) != len(p.Tasks) {
		return nil, solve.Inputf("the allocation has %d processors for %d tasks; give one each", len(allocation), len(p.Tasks))
	}
	return run(context.Background(), p, nil, solve.Options{Algorithm: "policy"}, func(s *search.Search) error {
		m, schedule := s.Model, s.Model.NewSchedule()
		for v, q := range allocation {
			if q < 0 || q >= m.Processors || !m.CanRun(int32(v), int32(q)) {
				return solve.Inputf("the allocation puts task %q on processor %d, which cannot run it; choose another", p.Tasks[v].Name, q)
			}
			schedule.Where[v] = int32(q)
		}
		priorities, err := policy.New(m)
		if err != nil {
			return err
		}
		timing := policy.NewTiming(m)
		priorities.NewEvaluator().Time(schedule.Where, timing)
		m.Forward.Export(schedule, schedule.Where, timing.Finish, timing.Makespan)
		s.Offer(schedule)
		s.RaiseCheaply()
		return nil
	})
}
