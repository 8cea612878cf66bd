package format

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

// maxSizes limits a sweep, of which each size is a search.
const maxSizes = 1024

var errNoSize = solve.Inputf("only the platform of a schedule can be resized, and this problem has modules")

// Sizes reads sizes of the problem's platform, such as "1..32", "2,4,8",
// "cores=4..16" or "memory=8Gi,16Gi". A dimension alone has no sizes.
func (p *Problem) Sizes(text string) (sizing.Dimension, []float64, error) {
	if p.Schedule == nil {
		return "", nil, errNoSize
	}
	dimension := sizing.Usual(p.Schedule)
	if name, rest, named := strings.Cut(text, "="); named {
		dimension, text = sizing.Dimension(strings.TrimSpace(name)), rest
	}
	var sizes []float64
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		low, lowErr := unit.Amount(strings.TrimSpace(from))
		high, highErr := unit.Amount(strings.TrimSpace(to))
		switch {
		case lowErr != nil || highErr != nil || !(0 < low && low <= high && solve.Usable(high)):
			return "", nil, solve.Inputf("cannot read the size %q; give numbers above 0, as in 1..32 or 2,4,8", part)
		case float64(len(sizes))+high-low >= maxSizes:
			return "", nil, solve.Inputf("%q is past the limit of %d sizes; list fewer, as in 100,200,400", text, maxSizes)
		}
		for step := range int(high-low) + 1 {
			sizes = append(sizes, low+float64(step))
		}
	}
	return dimension, sizes, nil
}

func (in Input) resize(p *Problem) error {
	if in.Size == "" {
		return nil
	}
	dimension, sizes, err := p.Sizes(in.Size)
	if err != nil {
		return err
	}
	if len(sizes) != 1 {
		return solve.Inputf("--size is %q; give one size, such as 8 or cores=8", in.Size)
	}
	p.Schedule, err = dimension.Resize(p.Schedule, sizes[0])
	return p.Locate(err)
}

// fit suits the problem, and its notes, to a platform.
func (p *Problem) fit(on *platform.Platform) {
	kept := len(p.Notes) - p.fitNotes
	p.Notes = p.Notes[:kept]
	for _, fit := range p.fits {
		p.Notes = append(p.Notes, fit(on)...)
	}
	p.fitNotes = len(p.Notes) - kept
}

// Sweep is [sizing.Sweep], with recorded demands read as the resized platform has them.
// It leaves the problem at the size of the result, as if it had been read with that [Input].Size.
// If no size meets the question's deadline, the result has no answer.
func (p *Problem) Sweep(ctx context.Context, question sizing.Question, options solve.Options) (*Result, error) {
	if p.Schedule == nil {
		return nil, errNoSize
	}
	// Every size has the same resources.
	smallest, err := question.Dimension.Resize(p.Schedule, 1)
	if err != nil {
		return nil, p.Locate(err)
	}
	p.fit(&smallest.Platform)
	answer, err := sizing.Sweep(ctx, p.Schedule, question, options)
	if err != nil {
		return nil, p.Locate(err)
	}
	p.Schedule = answer.Problem
	p.Input.Size = string(answer.Dimension) + "=" + unit.Format(answer.Size)
	p.fit(p.Platform())
	result := &Result{Outcome: answer.Result.Outcome, Slots: answer.Result.Slots, Sweep: answer}
	if answer.Chosen < 0 {
		result.withdraw()
	}
	return result, nil
}

// withdraw takes a schedule that misses the deadline of its sweep out of a result.
func (r *Result) withdraw() {
	if r.Slots != nil {
		r.Reason = fmt.Sprintf("no size tried meets the deadline of %s; the largest takes %s, and cannot take less than %s",
			display.Number(r.Sweep.Deadline), display.Number(r.Objective), display.Number(r.Bound))
	}
	r.Slots, r.Objective, r.Status = nil, math.Inf(1), solve.Unknown
	switch {
	case r.Sweep.Hopeless:
		r.Status, r.Bound = solve.Infeasible, math.Inf(1)
	case math.IsInf(r.Bound, 1): // that holds for this size alone
		r.Bound = 0
	}
}
