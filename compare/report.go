package compare

import "cmp"

// reportFormat versions the JSON of a report.
const reportFormat = "placespan/compare/v1"

// Report sums up the stored runs of a plan. A nil number is one that is not defined.
type Report struct {
	Format string `json:"format"`
	// Version is that of placespan, or the hash of a build that has none.
	Version string `json:"version"`
	// Runs is the number of seeds asked for, and Missing that of all runs not yet done.
	Runs    int `json:"runs"`
	Missing int `json:"missing"`
	// Seconds, Evaluations and Effort are the budget of a run. At most one is not 0.
	Seconds     float64         `json:"seconds,omitzero"`
	Evaluations int64           `json:"evaluations,omitzero"`
	Effort      float64         `json:"effort,omitzero"`
	Baseline    string          `json:"baseline"`
	Problems    []ProblemReport `json:"problems"`
	Totals      []Total         `json:"totals"`
	// Notes tell what a reader must know to judge the figures. Show them.
	Notes []string `json:"notes"`
}

// ProblemReport holds a sample of each method on one problem.
type ProblemReport struct {
	Name      string   `json:"name"`
	On        string   `json:"on,omitzero"`
	Reference *float64 `json:"reference"`
	// Bound is the best of any run.
	Bound   *float64 `json:"bound"`
	Samples []Sample `json:"samples"`
}

// target is what gaps are measured to.
func (p *ProblemReport) target() *float64 { return cmp.Or(p.Reference, p.Bound) }

// Sample is the finished runs of one method on one problem.
type Sample struct {
	Method string `json:"method"`
	// Valid counts the runs with a valid answer. Mean, Margin and Best are of those alone.
	Valid int      `json:"valid"`
	Mean  *float64 `json:"mean"`
	// Margin is half the width of the mean's 95% confidence interval.
	Margin *float64 `json:"margin"`
	Best   *float64 `json:"best"`
	// Penalized is the mean of all runs, the invalid ones at their cost plus
	// excess. It is nil if none is invalid, or one has no such figure.
	Penalized *float64 `json:"penalized_mean"`
	Seconds   *float64 `json:"mean_seconds"`
	// Gap is the share by which the mean exceeds the reference, or else the
	// bound, and Offset that by which it exceeds the baseline's mean.
	Gap     *float64 `json:"gap"`
	Offset  *float64 `json:"offset"`
	P       *float64 `json:"p"`
	Verdict Verdict  `json:"verdict,omitzero"`
	Runs    []Run    `json:"runs"`
}

// Total is one method over all problems.
type Total struct {
	Method string `json:"method"`
	Runs   int    `json:"runs"`
	Valid  int    `json:"valid"`
	// Gap and Offset are means over the problems where they are defined, which Gaps and Offsets count.
	Gap     *float64 `json:"mean_gap"`
	Gaps    int      `json:"gaps"`
	Offset  *float64 `json:"mean_offset"`
	Offsets int      `json:"offsets"`
	// A win over the baseline is a larger share of valid runs or, with the same share, a lower mean.
	Wins   int `json:"wins"`
	Ties   int `json:"ties"`
	Losses int `json:"losses"`
	// Better and Worse count the problems with those verdicts.
	Better int `json:"significantly_better"`
	Worse  int `json:"significantly_worse"`
}
