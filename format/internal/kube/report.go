package kube

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/platform"
)

// Report describes an answer of [Cluster.Solve].
func (c *Cluster) Report(processors []int) *kubeplan.Report {
	pods := c.model.decode(processors)
	r := &kubeplan.Report{Unit: c.unit, LeftAlone: c.leftAlone()}
	for k, used := range c.used(pods) {
		n := c.nodes[k]
		if !n.candidate {
			r.Before.Nodes++
			r.Before.NodePrice += n.price
		}
		if used {
			r.After.Nodes++
			r.After.NodePrice += n.price
		}
	}
	r.Add, r.CanGo = c.nodeChanges(pods)
	for _, step := range c.rollouts(pods) {
		r.Patches = append(r.Patches, c.promise(step))
		r.Restarted += len(step.today)
		r.Moved += len(step.today) - step.staying()
	}
	c.measureTraffic(&r.Before, c.today())
	c.measureTraffic(&r.After, pods)
	return r
}

func (c *Cluster) nodeChanges(pods layout) (add []kubeplan.NewNode, canGo []string) {
	for k, used := range c.used(pods) {
		if n := c.nodes[k]; used && n.candidate {
			add = append(add, kubeplan.NewNode{Name: n.Name, Type: n.nodeType(), Zone: n.Labels[zoneLabel]})
		} else if !used && !n.candidate {
			canGo = append(canGo, n.Name)
		}
	}
	return add, canGo
}

func (c *Cluster) promise(r *rollout) kubeplan.Promise {
	p := kubeplan.Promise{Workload: r.String(), Least: r.replicas / len(r.nodes), Most: r.most(), InPlace: r.inPlace, MayStall: r.mayStall}
	for _, k := range r.nodes {
		p.Nodes = append(p.Nodes, c.nodes[k].Name)
	}
	return p
}

func (c *Cluster) leftAlone() (all []kubeplan.LeftAlone) {
	for _, w := range c.workloads {
		if w.held == "" {
			continue
		}
		i := slices.IndexFunc(all, func(l kubeplan.LeftAlone) bool { return l.Reason == w.held })
		if i < 0 {
			i, all = len(all), append(all, kubeplan.LeftAlone{Reason: w.held})
		}
		all[i].Workloads = append(all[i].Workloads, w.String())
	}
	slices.SortStableFunc(all, func(a, b kubeplan.LeftAlone) int { return cmp.Compare(len(b.Workloads), len(a.Workloads)) })
	return all
}

func (c *Cluster) measureTraffic(into *kubeplan.Figures, pods layout) {
	if len(c.flows) == 0 || slices.ContainsFunc(c.flows, func(f flow) bool { return len(pods[f.from]) == 0 || len(pods[f.to]) == 0 }) {
		return
	}
	crossing, total := c.crossing(pods, hostLabel)
	into.CrossNode = new(crossing / total)
	if !c.zoned {
		return
	}
	crossing, total = c.crossing(pods, zoneLabel)
	if into.CrossZone = new(crossing / total); c.ratePrice > 0 {
		into.TrafficPrice = new(crossing * c.ratePrice)
	}
}

// crossing returns the most traffic that may leave its group of nodes, and all traffic.
func (c *Cluster) crossing(pods layout, label string) (crossing, total float64) {
	sure := make([][]stack, len(pods))
	for i, w := range c.workloads {
		sure[i] = surelyIn(c.by(label), pods[i], w.moves(pods[i]))
	}
	for _, f := range c.flows {
		few, many := f.from, f.to // the direction does not matter
		if len(sure[few]) > len(sure[many]) {
			few, many = many, few
		}
		inside := 0
		for _, s := range sure[few] {
			if there := countAt(sure[many], s.at); c.settings.Routing == platform.Local {
				inside += min(s.count*len(pods[many]), there*len(pods[few]))
			} else {
				inside += s.count * there
			}
		}
		pairs := len(pods[few]) * len(pods[many])
		crossing += float64(f.volume * (float64(pairs-inside) / float64(pairs)))
		total += f.volume
	}
	return crossing, total
}

// surelyIn counts the pods that each group is sure to have. Under a patch,
// those that an even deal leaves over may be on any of the nodes.
func surelyIn(g *grouping, pods []int, patched bool) []stack {
	if !patched {
		return g.count(pods)
	}
	nodes := distinct(pods)
	sure, each, over := g.count(nodes), len(pods)/len(nodes), len(pods)%len(nodes)
	for i, s := range sure {
		sure[i].count = s.count*each + max(0, over-(len(nodes)-s.count))
	}
	return sure
}
