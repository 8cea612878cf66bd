package format

import (
	"os"
	"strings"
	"unicode/utf8"

	"github.com/placespan/placespan/format/internal/native"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// platform returns the platform that replaces the problem's own, or nil. Notes go to p.
func (in Input) platform(p *Problem) (*platform.Platform, error) {
	if in.On != "" && !in.onFile() {
		return in.preset()
	}
	switch {
	case in.Capacity != "" || in.Bandwidth != "" || in.Latency != "":
		return nil, solve.Inputf("--capacity, --bandwidth and --latency describe a preset; add one, such as --on 4, or set them in the file that lists the processors")
	case in.On == "":
		return nil, nil
	}
	f, err := source.Open(in.On)
	if err != nil {
		return nil, err
	}
	form := nativeForm(f)
	if source.Extension(in.On) == ".yaml" || source.Extension(in.On) == ".yml" {
		form = "yaml"
	}
	r, err := readerNamed(form)
	if err == nil {
		f, err = r.prepare(f)
	}
	if err != nil {
		return nil, err
	}
	on, unusable, err := native.ReadPlatform(f)
	if err != nil {
		return nil, err
	}
	return &on, in.admit(p, f, unusable)
}

// onFile reports whether On names a file. A preset wins over a file of the same name.
func (in Input) onFile() bool {
	if _, err := platform.Preset(in.On); err == nil {
		return false
	}
	_, err := os.Stat(in.On)
	return err == nil || strings.ContainsAny(in.On, `/\`) || strings.Contains(in.On, ".") && !strings.Contains(in.On, ":")
}

func (in Input) preset() (*platform.Platform, error) {
	on, err := platform.Preset(in.On)
	if err != nil {
		return nil, err
	}
	if in.Capacity != "" {
		capacity, err := parseCapacity(in.Capacity)
		if err != nil {
			return nil, err
		}
		for k := range on.Processors {
			on.Processors[k].Capacity = capacity
		}
	}
	if in.Bandwidth != "" {
		if on.Network.Bandwidth, err = parseValue("--bandwidth ", in.Bandwidth, unit.Rate); err != nil {
			return nil, err
		}
		if on.Network.Bandwidth == 0 {
			return nil, solve.Inputf("--bandwidth is 0; give a number above 0")
		}
	}
	if in.Latency != "" {
		if on.Network.Latency, err = parseValue("--latency ", in.Latency, unit.Duration); err != nil {
			return nil, err
		}
	}
	return &on, nil
}

func parseCapacity(text string) (platform.Resources, error) {
	capacity := platform.Resources{}
	for pair := range strings.SplitSeq(text, ",") {
		resource, amount, paired := strings.Cut(pair, "=")
		resource = strings.TrimSpace(resource)
		if _, repeated := capacity[resource]; !paired || resource == "" || repeated || !utf8.ValidString(resource) {
			return nil, solve.Inputf("cannot read --capacity %q; name each resource once, as in cores=32,memory=128Gi", text)
		}
		var err error
		if capacity[resource], err = parseValue("--capacity ", amount, unit.Amount); err != nil {
			return nil, err
		}
	}
	return capacity, nil
}
