package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
)

// Verdict is what the check of a stored answer found.
type Verdict struct {
	Valid bool `json:"valid"`
	// Objective is nil unless the answer is valid.
	Objective *float64 `json:"objective"`
	// WrongClaim is the objective that the result states, if that is not the true one.
	WrongClaim     *float64 `json:"wrong_claim,omitzero"`
	ProblemChanged bool     `json:"problem_changed"`
	// Violations describes the first few of ViolationCount broken rules.
	Violations     []string `json:"violations"`
	ViolationCount int      `json:"violation_count"`
}

// Check writes a verdict, with a picture of the answer if it is valid.
func Check(w io.Writer, p *format.Problem, r *format.Result, v Verdict) error {
	s := subjectOf(p, r)
	out := page{title: s.size() + ": valid"}
	if v.Valid {
		figure := s.objective() + "  " + display.Number(*v.Objective)
		if v.WrongClaim != nil {
			out.title += ", but its stated " + strings.ToLower(s.objective()) + " is wrong"
			figure = fmt.Sprintf("%s  %s, where the result claims %s", s.objective(),
				display.Rounded(*v.Objective, claimDigits), display.Rounded(*v.WrongClaim, claimDigits))
		}
		out.add([]string{figure})
		out.add(trafficTable(p.Traffic(r)).lines())
		out.add(s.picture())
	} else {
		out.title = s.size() + ": not valid, " + display.Count(v.ViolationCount, "violation")
		out.add(violationLines(v))
	}
	if v.ProblemChanged {
		out.addText("Note: the problem or its input flags have changed since this result was made, so the result's status and bound no longer hold")
	}
	out.addNotes(p, s)
	return out.writeTo(w)
}

// claimDigits is enough to show where a wrong claim differs.
const claimDigits = 9

func violationLines(v Verdict) []string {
	var lines []string
	for _, violation := range v.Violations {
		lines = append(lines, "- "+display.Printable(violation))
	}
	if rest := v.ViolationCount - len(v.Violations); rest > 0 {
		lines = append(lines, andMore(rest))
	}
	return lines
}
