package sizing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Question says which sizes to try, and what to choose among them.
type Question struct {
	// Dimension is the [Usual] one if it is empty.
	Dimension Dimension
	// Sizes are tried in rising order. With none, the smallest whole size that meets the Deadline is searched for.
	Sizes []float64
	// Deadline is the longest acceptable makespan, or 0 for none.
	Deadline float64
	// Price is that of one processor, or one unit of one's capacity, for an hour.
	// Zero takes it from the processors' prices.
	Price float64
	// Cutoff, unless it is zero, is when to stop trying further sizes. Without it each
	// gets a first schedule, however far that is past the deadline of the options.
	Cutoff time.Time
}

// Point is the outcome at one size.
type Point struct {
	Size float64
	solve.Outcome
	// Speedup and Efficiency are against the smallest size with a schedule. Cost
	// is that of the whole size for the makespan, taken as seconds. All are 0 without a schedule.
	Speedup, Efficiency, Cost float64
}

// Answer is the outcome of a sweep.
type Answer struct {
	// Question has its Dimension filled in, and as Price that of one unit of size on all processors.
	Question
	// Points are in order of size.
	Points []Point
	// Knee is the index of the size from which more stops paying, or -1 if it still
	// pays at the last or the sizes were searched for.
	Knee int
	// Chosen is the index of the smallest size that meets the deadline, or -1 if
	// none does. Without a deadline, it is the knee or else the last size.
	Chosen int
	// Unfinished says that cancelling or the cutoff left sizes untried.
	Unfinished bool
	// Hopeless says that no size in question can meet the deadline, which is proven.
	Hopeless bool
	// Size, Problem and Result belong to the chosen size or, if there is none, the largest tried.
	Size    float64
	Problem *schedule.Problem
	Result  *schedule.Result
}

// PayingShare is the least speed-up that pays, as a share of the growth in size:
// twice the size must be at least a quarter faster.
const PayingShare = 0.25

// Sweep schedules a problem at several sizes, which share the budget of the
// options. If ctx is cancelled, the answer holds the sizes tried so far.
func Sweep(ctx context.Context, p *schedule.Problem, question Question, options solve.Options) (*Answer, error) {
	question.Dimension = cmp.Or(question.Dimension, Usual(p))
	switch {
	case !solve.Usable(question.Deadline):
		return nil, solve.Inputf("the deadline is %v; give a time above 0, up to %v", question.Deadline, solve.MaxValue)
	case !solve.Usable(question.Price):
		return nil, solve.Inputf("the price is %v; give a number from 0 to %v", question.Price, solve.MaxValue)
	case len(question.Sizes) == 0 && question.Deadline == 0:
		return nil, solve.Inputf("the sweep has no sizes; list some, as in %s=1..8, or give a deadline", question.Dimension)
	}
	question.Sizes = slices.Compact(slices.Sorted(slices.Values(question.Sizes)))
	question.Price = question.Dimension.price(p, question.Price)
	s := sweep{ctx: ctx, problem: p, options: options, Answer: Answer{Question: question}}
	try := s.tryAll
	if question.Sizes == nil {
		try = s.bisect
	}
	if err := try(); err != nil {
		return nil, err
	}
	return s.conclude()
}

type sweep struct {
	Answer
	ctx     context.Context
	problem *schedule.Problem
	options solve.Options
	// results are in the order of Points.
	results []*schedule.Result
	// planned is how many sizes share the budget.
	planned int
}

func (s *sweep) tryAll() error {
	s.planned = len(s.Sizes)
	for _, size := range s.Sizes { // so that no fault waits behind a long search
		if resized, err := s.Dimension.Resize(s.problem, size); err != nil {
			return err
		} else if err := resized.Platform.Validate(); err != nil {
			return err
		}
	}
	for _, size := range s.Sizes {
		if s.cutShort() {
			break
		}
		if _, err := s.try(size); err != nil {
			return err
		}
	}
	return nil
}

// cutShort is asked before each size, and never refuses the first.
func (s *sweep) cutShort() bool {
	s.Unfinished = len(s.Points) > 0 && (s.ctx.Err() != nil || !s.Cutoff.IsZero() && time.Now().After(s.Cutoff))
	return s.Unfinished
}

// shape returns the kind of network whose size varies. Where only capacities do, it is as good as full.
func (s *sweep) shape() platform.Kind {
	if routes, err := s.problem.Platform.Routes(); err == nil && s.Dimension == Processors {
		return routes.Shape.Kind
	}
	return platform.Full
}

// criticalPath returns a makespan that no size can beat.
func (s *sweep) criticalPath() float64 {
	_, end, _ := schedule.CriticalPath(s.Problem) // a problem that has been solved is valid
	return end
}

// hopeless leaves out no size that was skipped, unless a larger one has all that it has.
func (s *sweep) hopeless() bool {
	if solve.Gap(s.criticalPath(), s.Deadline) > solve.Tolerance {
		return true
	}
	for i := range s.Points {
		if !s.Misses(i) {
			return false
		}
	}
	return !s.Unfinished && (s.Sizes != nil || s.shape() != platform.Ring && s.shape() != platform.DeBruijn)
}

// try schedules one size, from the schedule of the next smaller, and reports whether it meets the deadline.
func (s *sweep) try(size float64) (met bool, err error) {
	if s.Problem, err = s.Dimension.Resize(s.problem, size); err != nil {
		return false, err
	}
	i, _ := slices.BinarySearchFunc(s.Points, size, func(p Point, size float64) int { return cmp.Compare(p.Size, size) })
	var start []schedule.Slot
	if i > 0 && cmp.Or(s.options.Algorithm, solve.Auto) == solve.Auto {
		start = s.results[i-1].Slots
	}
	result, err := schedule.SolveFrom(s.ctx, s.Problem, start, s.share())
	if err != nil {
		return false, err
	}
	s.results, s.Points = slices.Insert(s.results, i, result), slices.Insert(s.Points, i, Point{Size: size, Outcome: result.Outcome})
	return s.meets(s.Points[i]), nil
}

// share returns the options for the next size.
func (s *sweep) share() solve.Options {
	options := s.options
	switch {
	case !options.Deadline.IsZero():
		options.Deadline = time.Now().Add(time.Until(options.Deadline) / time.Duration(max(1, s.planned-len(s.Points))))
	case options.Evaluations == 0:
		options.Effort = cmp.Or(options.Effort, 1) / float64(s.planned)
	}
	return options
}

func (a *Answer) meets(p Point) bool { return solve.Gap(p.Objective, a.Deadline) <= solve.Tolerance }

func (s *sweep) conclude() (answer *Answer, err error) {
	s.rate()
	last := len(s.Points) - 1
	switch s.Knee = s.knee(); {
	case s.Deadline > 0:
		s.Chosen = slices.IndexFunc(s.Points, s.meets)
		s.Hopeless = s.Chosen < 0 && s.hopeless()
	case s.Knee >= 0:
		s.Chosen = s.Knee
	default:
		s.Chosen = last
	}
	shown := s.Chosen
	if shown < 0 {
		shown = last
	}
	s.Size, s.Result = s.Points[shown].Size, s.results[shown]
	s.Problem, err = s.Dimension.Resize(s.problem, s.Size)
	return &s.Answer, err
}

func (a *Answer) rate() {
	const secondsAnHour = 3600
	first := slices.IndexFunc(a.Points, func(p Point) bool { return p.Status.Answered() })
	for i := range a.Points {
		if p := &a.Points[i]; p.Status.Answered() {
			if p.Speedup = 1; p.Objective > 0 {
				p.Speedup = a.Points[first].Objective / p.Objective
			}
			p.Efficiency, p.Cost = p.Speedup*a.Points[first].Size/p.Size, a.Price*p.Size*p.Objective/secondsAnHour
		}
	}
}

// knee looks at all larger sizes, since a makespan can stall at one size and drop at the next.
func (s *sweep) knee() int {
	if s.Sizes == nil {
		return -1
	}
	last := len(s.Points) - 1
	for i, p := range s.Points[:last] {
		pays := func(larger Point) bool { return larger.Speedup/p.Speedup-1 >= PayingShare*(larger.Size/p.Size-1) }
		if p.Status.Answered() && !slices.ContainsFunc(s.Points[i+1:], pays) {
			return i
		}
	}
	if p := s.Points[last]; p.Status.Answered() && solve.Gap(p.Objective, s.criticalPath()) <= solve.Tolerance {
		return last
	}
	return -1
}

// Misses reports whether the point at an index is proven unable to meet the deadline.
func (a *Answer) Misses(index int) bool {
	return solve.Gap(a.Points[index].Bound, a.Deadline) > solve.Tolerance
}
