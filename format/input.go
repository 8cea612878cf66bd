package format

import (
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// Input says how to read a problem. Its fields are the command's input flags as
// they were typed, and results record them. All are optional.
type Input struct {
	// Format is one of [Names].
	Format string `json:"format,omitzero"`
	// On is a preset or a platform file. It replaces the problem's processors and network.
	On string `json:"on,omitzero"`
	// Capacity, as in "cores=32,memory=128Gi", is that of each processor of a preset.
	Capacity string `json:"capacity,omitzero"`
	// Bandwidth and Latency are those of each link of a preset.
	Bandwidth string `json:"bandwidth,omitzero"`
	Latency   string `json:"latency,omitzero"`
	// Size, as in "8" or "cores=8", resizes the platform of a schedule.
	Size string `json:"size,omitzero"`
	// Balance, as in "3%", replaces a placement's own.
	Balance string `json:"balance,omitzero"`
	// Times is a file or folder with the tasks' timings, for the formats that keep them apart.
	Times string `json:"times,omitzero"`
	// DefaultTime, as in "30s", is the time of a task without a timing.
	DefaultTime string `json:"default_time,omitzero"`
	// Negative is "zero" to read negative, infinite and NaN values as 0, or "error", the default.
	Negative string `json:"negative,omitzero"`
	Machines
	Kubernetes
}

// parseValue reads the value of a flag. A label ends with a space.
func parseValue(label, text string, parse func(string) (float64, error)) (float64, error) {
	value, err := parse(text)
	switch {
	case err != nil:
		return 0, solve.Inputf("%s%q %v", label, text, err)
	case !source.Sound(value):
		return 0, solve.Inputf("%s%q is out of range; give a finite number, 0 or more", label, text)
	}
	return value, nil
}

// settings returns what a reader is told, and refuses flags that it would ignore. Notes go to p.
func (in Input) settings(r reader, p *Problem) (settings source.Settings, err error) {
	switch {
	case in.Times != "" && !r.takesTimes:
		return settings, solve.Inputf("--times is not used by the format %s; leave it out, or give the right --format", r.name)
	case in.Kubernetes != Kubernetes{} && !r.cluster:
		return settings, solve.Inputf("the flags that plan a cluster are not used by the format %s; leave them out, or give --format kubernetes", r.name)
	case in.DefaultTime != "" && !r.takesDefaultTime:
		return settings, solve.Inputf("--default-time is not used by the format %s; leave it out, or give the right --format", r.name)
	case in.DefaultTime != "":
		seconds, err := parseValue("--default-time ", in.DefaultTime, unit.Duration)
		if err != nil {
			return settings, err
		}
		settings.DefaultTime = &seconds
	}
	settings.Times = in.Times
	settings.Platform, err = in.platform(p)
	return settings, err
}

// admit refuses the unusable values of a file, or notes in p that they were read as 0.
func (in Input) admit(p *Problem, f *source.File, unusable source.Unusable) error {
	switch strings.ToLower(in.Negative) {
	case "", "error":
		return unusable.Err(f)
	case "zero":
		if unusable.Count > 0 {
			p.Notes = append(p.Notes, unusable.Note(f))
		}
		return nil
	}
	return solve.Inputf("unknown --negative %q; give zero or error", in.Negative)
}

func (in Input) balance(p *Problem) error {
	if in.Balance == "" {
		return nil
	}
	if p.Place == nil {
		return solve.Inputf("--balance is for placing modules, and this problem has tasks; leave it out")
	}
	balance, err := parseValue("--balance ", in.Balance, unit.Share)
	p.Place.Balance = &balance
	return err
}
