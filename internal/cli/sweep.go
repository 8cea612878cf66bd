package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

// sweep is the flags of schedule that ask how large a platform to pay for.
type sweep struct {
	sizes, deadline string
	price           float64
}

func (s *sweep) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.sizes, "sweep", "", "try these `SIZES` of the platform, such as 1..32, 2,4,8 or cores=4..16")
	flags.StringVar(&s.deadline, "deadline", "", "choose the smallest platform that finishes within this `TIME`")
	flags.Float64Var(&s.price, "price", 0, "with --sweep or --deadline: the `PRICE` of one processor or core for an hour")
	for _, name := range []string{"sweep", "deadline", "price"} {
		offer(cmd, name)
	}
	for _, name := range []string{"size", "start", "allocation", "trace", "rules", "save-rules", "show-rules"} {
		cmd.MarkFlagsMutuallyExclusive("sweep", name)
		cmd.MarkFlagsMutuallyExclusive("deadline", name)
	}
}

// prepare runs the whole sweep, since it decides which problem the job is about.
func (s *sweep) prepare(j *job) error {
	if s.sizes == "" && s.deadline == "" {
		if s.price != 0 {
			return solve.Inputf("--price is for comparing sizes; add --sweep or --deadline")
		}
		return nil
	}
	question, err := s.question(j.problem)
	if err != nil {
		return err
	}
	options := j.options
	options.Deadline = j.time.deadline(j.problem.Entries())
	answer, err := sizing.Sweep(j.ctx, j.problem.Schedule, question, options)
	if err != nil {
		return err
	}
	result := resultOf(answer.Result)
	if result.Sweep = answer; answer.Chosen >= 0 {
		j.input.Size = format.SizeText(answer.Dimension, answer.Points[answer.Chosen].Size)
	} else if result.Slots != nil {
		withdraw(result, answer)
	}
	j.problem.Schedule = answer.Problem
	j.solve = func(context.Context, solve.Options) (*format.Result, error) { return result, nil }
	return nil
}

func (s *sweep) question(p *format.Problem) (q sizing.Question, err error) {
	q.Price = s.price
	if q.Dimension, q.Sizes, err = p.Sizes(s.sizes); err != nil || s.deadline == "" {
		return q, err
	}
	if q.Deadline, err = format.ParseDuration(s.deadline); err != nil || q.Deadline == 0 {
		return q, solve.Inputf("--deadline is %q; give a time above 0, such as 90s or 1h30m", s.deadline)
	}
	return q, nil
}

// withdraw takes a schedule that misses the deadline out of a result.
func withdraw(result *format.Result, answer *sizing.Answer) {
	outcome := &result.Outcome
	outcome.Reason = fmt.Sprintf("no size tried meets the deadline of %s; the largest takes %s, and cannot take less than %s",
		display.Number(answer.Deadline), display.Number(outcome.Objective), display.Number(outcome.Bound))
	result.Slots, outcome.Objective, outcome.Status = nil, math.Inf(1), solve.Unknown
	if answer.Misses(len(answer.Points) - 1) {
		outcome.Status, outcome.Bound = solve.Infeasible, math.Inf(1)
	}
}

func (*sweep) finish(*job, *format.Result) error { return nil }
