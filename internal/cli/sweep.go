package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/unit"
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
	offerNothing(cmd, "sweep", "deadline", "price")
	listUnder(cmd, sizingFlags, "sweep", "deadline", "price")
}

// firstSchedulePerItem is about what a size takes for each task and edge, however late it is begun.
const firstSchedulePerItem = time.Microsecond

// oneSizeFlags assume a platform of one size.
var oneSizeFlags = []string{"size", "start", "allocation", "trace", "rules", "save-rules", "show-rules"}

var sweepConflicts = [][]string{append([]string{"sweep"}, oneSizeFlags...), append([]string{"deadline"}, oneSizeFlags...)}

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
	j.resizes = true
	j.solve = func(ctx context.Context, options solve.Options) (*format.Result, error) {
		if j.time.limit > 0 {
			question.Cutoff = options.Deadline.Add(-time.Duration(j.problem.Entries()+edgeCount(j.problem)) * firstSchedulePerItem)
		}
		return j.problem.Sweep(ctx, question, options)
	}
	return nil
}

func (s *sweep) question(p *format.Problem) (q sizing.Question, err error) {
	q.Price = s.price
	if q.Dimension, q.Sizes, err = p.Sizes(s.sizes); err != nil || s.deadline == "" {
		return q, err
	}
	if q.Deadline, err = unit.Duration(s.deadline); err != nil || !solve.Usable(q.Deadline) || q.Deadline == 0 {
		return q, solve.Inputf("--deadline is %q; give a time above 0, such as 90s or 1h30m", s.deadline)
	}
	return q, nil
}
