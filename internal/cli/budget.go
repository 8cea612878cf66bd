package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// processStart is where --time counts from.
var processStart = time.Now()

const (
	// A limit counts as kept within this share and this slack.
	overrunShare = 0.05
	overrunSlack = 100 * time.Millisecond

	// longestLimit, a century in seconds, keeps a time.Duration from overflowing.
	longestLimit = 100 * 365 * 24 * 3600
)

// timeLimit is the value of --time.
type timeLimit struct {
	given bool
	limit time.Duration
}

func (t *timeLimit) Set(text string) error {
	seconds, err := unit.Duration(text)
	if err != nil {
		return fmt.Errorf("%q %w", text, err)
	}
	if !solve.Usable(seconds) {
		return fmt.Errorf("%q is out of range; give a finite number, 0 or more", text)
	}
	t.given, t.limit = true, time.Duration(min(seconds, longestLimit)*float64(time.Second))
	return nil
}

func (t *timeLimit) Type() string { return "time" }

func (t *timeLimit) String() string {
	if !t.given {
		return ""
	}
	return t.limit.String()
}

// deadline is when work must end to leave so much time, or zero without a limit.
func (t *timeLimit) deadline(reserve time.Duration) time.Time {
	if !t.given {
		return time.Time{}
	}
	return processStart.Add(t.limit - reserve)
}

// What follows a search takes about so long for each entry of the answer, in the slowest case measured.
const (
	summaryPerEntry = 100 * time.Nanosecond
	resultPerEntry  = 400 * time.Nanosecond
	emitPerEntry    = 800 * time.Nanosecond
	picturePerEntry = 3 * time.Microsecond
	// sweepPerEntry is for the hash and the baseline, which must wait for the chosen size.
	sweepPerEntry = time.Microsecond
	// picturePerEdge is for the critical chain or the traffic that a picture shows.
	picturePerEdge = 200 * time.Nanosecond
)

// deadline is when the search must end to leave time for all that the job writes.
func (j *job) deadline() time.Time {
	entries := time.Duration(j.problem.Entries())
	reserve := entries * summaryPerEntry
	if j.resizes {
		reserve += entries * sweepPerEntry
	}
	for _, d := range j.deliveries {
		switch {
		case !d.isResult():
			reserve += entries * emitPerEntry
		case d.isPicture():
			reserve += entries*picturePerEntry + time.Duration(edgeCount(j.problem))*picturePerEdge
		default:
			reserve += entries * resultPerEntry
		}
	}
	return j.time.deadline(reserve)
}

func edgeCount(p *format.Problem) int {
	if p.Schedule != nil {
		return len(p.Schedule.Edges)
	}
	return len(p.Place.Edges)
}

// reportOverrun says so if a command that took this long broke its limit. A
// limit of 0 asks for haste, not for a time, and cannot be broken.
func (t *timeLimit) reportOverrun(w io.Writer, took time.Duration) {
	if t.limit > 0 && took-t.limit > time.Duration(overrunShare*float64(t.limit))+overrunSlack {
		warnf(w, "took %v, more than --time %v; reading, a first answer and writing always finish",
			took.Round(10*time.Millisecond), t.limit)
	}
}
