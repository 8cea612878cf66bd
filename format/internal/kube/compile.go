package kube

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
)

// shape says how a workload enters a problem.
type shape struct {
	// pinned keeps its pods where they are.
	pinned bool
	// bundle, unless it is 0, puts that many pods on each node that gets any.
	// Otherwise the counts are free, and today's nodes are allowed even where no new pod could start.
	bundle int
}

// model is a cluster as a placement problem.
type model struct {
	*Cluster
	problem *place.Problem
	shapes  []shape
	// modules has those of each workload. One that is pinned has a module for each height of its stacks.
	modules map[*workload][]int
}

// compile takes a shape for each workload.
func (c *Cluster) compile(shapes []shape) *model {
	m := &model{Cluster: c, problem: &place.Problem{}, shapes: shapes, modules: map[*workload][]int{}}
	for i, w := range c.workloads {
		switch {
		case w.followsNode():
		case !w.movable() || shapes[i].pinned:
			m.addPinned(w)
		default:
			m.addMovable(w, shapes[i].bundle)
		}
	}
	m.addBonds()
	if c.settings.MaxMoves != nil {
		m.problem.Rules = append(m.problem.Rules, place.Rule{MaxMoves: c.settings.MaxMoves})
	}
	for _, f := range c.flows {
		m.addEdges(f)
	}
	m.addPlatform()
	return m
}

func (m *model) add(w *workload, module place.Module, podsEach int) {
	if w.movable() { // the others are already taken off the room
		module.Demand = place.Demand{}
		for name, amount := range w.pod.demand {
			module.Demand[string(name)] = place.PerProcessor{inUnits(name, amount*int64(podsEach))}
		}
	}
	m.modules[w] = append(m.modules[w], len(m.problem.Modules))
	m.problem.Modules = append(m.problem.Modules, module)
}

func (m *model) addPinned(w *workload) {
	byHeight := map[int][]int{}
	for _, s := range stacks(w.today) {
		byHeight[s.count] = append(byHeight[s.count], slices.Repeat([]int{s.at}, s.count)...)
	}
	for _, height := range slices.Sorted(maps.Keys(byHeight)) {
		nodes := byHeight[height]
		module := place.Module{Name: w.String(), Replicas: len(nodes), Allowed: distinct(nodes), Current: nodes}
		if len(byHeight) > 1 {
			module.Name += fmt.Sprintf(" (%d a node)", height)
		}
		if len(module.Allowed) > 1 {
			module.Spread = []place.Spread{{Skew: 0}}
		}
		m.add(w, module, 1)
	}
}

func (m *model) addMovable(w *workload, bundle int) {
	module, allowed := place.Module{Name: w.String(), Replicas: w.replicas, Current: w.today, MoveCost: m.moveCost}, w.allowed
	if bundle == 0 {
		allowed = allowed.with(w.today)
	} else {
		module.Replicas, module.MoveCost = ceilDiv(w.replicas, bundle), m.moveCost*float64(bundle)
	}
	if bundle > 1 {
		module.Current = distinct(w.today)
	}
	if module.Replicas > 1 {
		module.Spread = m.spreadsOf(w, allowed, bundle)
		apart := w.apart
		if bundle > 0 || w.perNode == 1 {
			apart = append([]string{hostLabel}, apart...)
		}
		for _, label := range slices.Compact(apart) {
			m.problem.Rules = append(m.problem.Rules, place.Rule{Apart: []int{len(m.problem.Modules)}, Label: ruleLabel(label)})
		}
	}
	if allowed.len() < len(m.nodes) {
		module.Allowed = allowed.nodes
	}
	m.add(w, module, max(bundle, 1))
}

// ruleLabel is empty for a rule on single nodes.
func ruleLabel(label string) string {
	if label == hostLabel {
		return ""
	}
	return label
}

// addBonds leaves out an anti-affinity with a pinned end, since the other end is already kept from its nodes.
func (m *model) addBonds() {
	repelled := map[string]map[int][]int{}
	for _, b := range m.bonds {
		one, other := m.modules[b.a], m.modules[b.b]
		switch {
		case len(one) != 1 || len(other) != 1:
		case b.together:
			m.problem.Rules = append(m.problem.Rules, place.Rule{Together: []int{one[0], other[0]}, Label: ruleLabel(b.label)})
		case b.a.movable() && b.b.movable():
			if repelled[b.label] == nil {
				repelled[b.label] = map[int][]int{}
			}
			graph := repelled[b.label]
			graph[one[0]], graph[other[0]] = append(graph[one[0]], other[0]), append(graph[other[0]], one[0])
		}
	}
	for _, label := range slices.Sorted(maps.Keys(repelled)) {
		for _, modules := range cliques(repelled[label]) {
			m.problem.Rules = append(m.problem.Rules, place.Rule{Apart: modules, Label: ruleLabel(label)})
		}
	}
}

func (m *model) addEdges(f flow) {
	share := func(w *workload, module int) float64 {
		if len(m.modules[w]) == 1 {
			return 1
		}
		return float64(m.problem.Modules[module].Replicas) / float64(len(w.today))
	}
	from, to := m.workloads[f.from], m.workloads[f.to]
	for _, a := range m.modules[from] {
		for _, b := range m.modules[to] {
			m.problem.Edges = append(m.problem.Edges, place.Edge{From: a, To: b, Volume: f.volume * m.hopCost * share(from, a) * share(to, b)})
		}
	}
}

func (m *model) addPlatform() {
	p, labels, resources := m.problem, map[string]bool{zoneLabel: true}, amounts{}
	for _, w := range m.workloads {
		if w.movable() {
			maps.Copy(resources, w.pod.demand)
		}
		for _, s := range w.spreads {
			labels[ruleLabel(s.Label)] = true
		}
	}
	for _, rule := range p.Rules {
		labels[rule.Label] = true
	}
	for _, n := range m.nodes {
		processor := platform.Processor{Name: n.Name, Capacity: platform.Resources{}, Labels: maps.Clone(n.Labels)}
		maps.DeleteFunc(processor.Labels, func(label, _ string) bool { return !labels[label] })
		for name := range overlay(assumed, resources) {
			processor.Capacity[string(name)] = inUnits(name, n.room[name])
		}
		if !n.permanent {
			processor.Price = n.price
		}
		p.Platform.Processors = append(p.Platform.Processors, processor)
	}
	p.Platform.Network.Routing = m.settings.Routing
	if m.zoned {
		p.Platform.Network.Levels = []platform.Level{{Label: zoneLabel, Distance: zoneDistance}}
	}
}
