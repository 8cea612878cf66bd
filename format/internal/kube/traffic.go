package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/calls"
	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/suggest"
)

// flow is the traffic from one workload to another, by their indexes.
type flow struct {
	from, to int
	volume   float64
}

// readTraffic keeps the traffic between workloads that the plan places.
func (c *Cluster) readTraffic() error {
	if c.settings.Traffic == "" {
		return nil
	}
	f, err := source.Open(c.settings.Traffic)
	if err != nil {
		return err
	}
	observed, err := calls.Read(f)
	if err != nil {
		return err
	}
	if observed.NoRate != "" && c.ratePrice > 0 {
		return f.Errorf(source.Nowhere, "this file has %s, and cross_zone_gb needs bytes a second; give those, or remove that price", observed.NoRate)
	}
	c.Unusable.Merge(observed.Unusable)
	c.Notes = append(c.Notes, observed.Notes...)
	matched, err := c.match(f, observed.Names)
	if err != nil {
		return err
	}
	var total, lost float64
	lostBy := map[string]float64{}
	for _, e := range observed.Edges {
		total += e.Volume
		if from, to := matched[e.From], matched[e.To]; from >= 0 && to >= 0 {
			if e.Volume > 0 {
				c.flows = append(c.flows, flow{from, to, e.Volume})
			}
			continue
		}
		lost += e.Volume
		for _, end := range []int{e.From, e.To} {
			if matched[end] < 0 {
				lostBy[observed.Names[end]] += e.Volume
			}
		}
	}
	strangers := slices.DeleteFunc(slices.Clone(observed.Names), func(name string) bool { return lostBy[name] == 0 })
	slices.SortStableFunc(strangers, func(a, b string) int { return cmp.Compare(lostBy[b], lostBy[a]) })
	switch {
	case total == 0:
		return f.Errorf(source.Nowhere, "there is no traffic in this file; measure while the services are in use")
	case len(c.flows) == 0:
		return f.Errorf(source.Nowhere, "none of this traffic is between placed workloads: none is named %s%s", source.Quote(strangers[0]), c.hint(strangers[0]))
	case lost > 0:
		c.notef("%s of the traffic is left out, since no placed workload is named %s", display.Percent(lost/total), display.Some(strangers, namedInNote))
	}
	slices.SortStableFunc(c.flows, func(a, b flow) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	return nil
}

func (c *Cluster) hint(name string) string {
	var known []string
	for _, w := range c.workloads {
		known = append(known, w.namespace+"/"+w.name)
	}
	return suggest.Hint(name, slices.Values(known))
}

// match returns the workload of each name, or -1. A workload's own name goes before its pods' labels.
func (c *Cluster) match(f *source.File, names []string) ([]int, error) {
	byName, byLabel := map[string][]int{}, map[string][]int{}
	for i, w := range c.workloads {
		if w.followsNode() || !w.movable() && len(w.today) == 0 {
			continue
		}
		enter := func(index map[string][]int, name string) {
			for _, spelling := range []string{name, w.namespace + "/" + name, name + "." + w.namespace} {
				index[strings.ToLower(spelling)] = append(index[strings.ToLower(spelling)], i)
			}
		}
		enter(byName, w.name)
		if w.kind != kubeapi.KindDeployment {
			byName[w.String()] = []int{i}
		}
		if app := cmp.Or(w.pod.Labels["app.kubernetes.io/name"], w.pod.Labels["app"]); app != "" {
			enter(byLabel, app)
		}
	}
	matched := slices.Repeat([]int{-1}, len(names))
	for i, name := range names {
		key := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".cluster.local"), ".svc")
		found := byName[key]
		if found == nil {
			found = byLabel[key]
		}
		if len(found) > 1 {
			return nil, f.Errorf(source.Nowhere, "%s may be %s or %s; name one of those", source.Quote(name), c.workloads[found[0]], c.workloads[found[1]])
		}
		if found != nil {
			matched[i] = found[0]
		}
	}
	return matched, nil
}
