package native

import (
	"maps"
	"slices"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

var moduleObject = object[place.Module]{Name: "a module", Fields: fields[place.Module]{
	{Key: "name", Required: true, Shape: "name", Doc: "What edges, rules and answers call it.",
		Read: func(d *decoder, m *place.Module) { m.Name = d.Name() }},
	{Key: "demand", Shape: "{}amounts", Doc: "How much of each resource one replica holds.",
		Read: func(d *decoder, m *place.Module) { m.Demand = shared(d, &d.moduleDemands, d.amounts) }},
	{Key: "cost", Shape: "amounts", Doc: "What one replica costs on each processor.",
		Read: func(d *decoder, m *place.Module) { m.Cost = d.amounts() }},
	{Key: "allowed", Shape: "name|[]name", Doc: "The processors that may hold it. The default is all.",
		Read: func(d *decoder, m *place.Module) { m.Allowed = d.references(d.processors) }},
	{Key: "replicas", Shape: "positive-count", Doc: "The number of identical copies. The default is 1.",
		Read: func(d *decoder, m *place.Module) { m.Replicas = d.Whole(1, solve.MaxItems) }},
	{Key: "spread", Shape: "spread|[]spread", Doc: "Keeps its replicas even over groups of processors.",
		Read: func(d *decoder, m *place.Module) { m.Spread = d.spreads() }},
	{Key: "current", Shape: "name|[]name|{}count", Doc: "Where it runs today: one processor for all replicas, one for each, or a count by processor.",
		Read: func(d *decoder, m *place.Module) { m.Current = d.current() }},
	{Key: "move_cost", Shape: "amount", Doc: "Paid for each replica that leaves its current processor.",
		Read: func(d *decoder, m *place.Module) { m.MoveCost = d.amount() }},
}}

var spreadObject = object[place.Spread]{Name: "a spread", Fields: fields[place.Spread]{
	{Key: "label", Shape: "name", Doc: "Groups the processors. Without it, each is a group.",
		Read: func(d *decoder, s *place.Spread) { s.Label = d.Name() }},
	{Key: "skew", Shape: "count", Doc: "The most by which two groups' counts may differ. The default is 1.",
		Read: func(d *decoder, s *place.Spread) { s.Skew = d.count() }},
}}

var trafficObject = object[place.Edge]{Name: "an edge between modules", Fields: fields[place.Edge]{
	{Key: "from", Required: true, Shape: "name", Doc: "The module that sends.",
		Read: func(d *decoder, e *place.Edge) { e.From = d.end(&d.from) }},
	{Key: "to", Required: true, Shape: "name", Doc: "The module that receives.",
		Read: func(d *decoder, e *place.Edge) { e.To = d.end(&d.to) }},
	{Key: "volume", Shape: "amount", Doc: "The traffic, which costs volume x distance. The default is 1.",
		Read: func(d *decoder, e *place.Edge) { e.Volume = d.amount() }},
	{Key: "cost", Shape: "matrix", Doc: "The cost by [from's processor][to's], in place of volume x distance.",
		Read: func(d *decoder, e *place.Edge) { e.Cost = d.matrix() }},
}}

var ruleObject = object[place.Rule]{Name: "a rule", Fields: fields[place.Rule]{
	{Key: "apart", Shape: "name|[]name", Doc: "Keeps all replicas of these modules in different groups.",
		Read: func(d *decoder, r *place.Rule) { r.Apart = d.references(d.items) }},
	{Key: "together", Shape: "name|[]name", Doc: "Keeps all replicas of these modules in one group.",
		Read: func(d *decoder, r *place.Rule) { r.Together = d.references(d.items) }},
	{Key: "label", Shape: "name", Doc: "Groups the processors. Without it, each is a group.",
		Read: func(d *decoder, r *place.Rule) { r.Label = d.Name() }},
	{Key: "max_moves", Shape: "count", Doc: "The most replicas that may leave their current processors.",
		Read: func(d *decoder, r *place.Rule) { r.MaxMoves = new(d.count()) }},
}}

func (d *decoder) place(doc *document) *place.Problem {
	p := &place.Problem{Modules: readList(d, &doc.modules, solve.MaxItems, (*decoder).module)}
	d.items = jsonscan.IndexNames(d.Cursor, &doc.modules, "module", p.Modules, func(m *place.Module) string { return m.Name })
	replicas := 0
	for i := range p.Modules {
		replicas += p.Modules[i].Count()
	}
	d.Fail(d.File.Within(doc.modules.Offset, replicas, solve.MaxItems, "replicas"))
	p.Edges = readList(d, &doc.edges, solve.MaxEdges, func(d *decoder, e *place.Edge) {
		e.Volume = 1
		trafficObject.Read(d.Cursor, d, e)
	})
	p.Rules = readList(d, &doc.rules, solve.MaxItems, func(d *decoder, r *place.Rule) { ruleObject.Read(d.Cursor, d, r) })
	if doc.balance.Given() {
		d.Seek(doc.balance.Mark)
		p.Balance = new(d.Signed(unit.Share))
	}
	return p
}

// module settles what depends on several keys, which may come in any order.
func (d *decoder) module(m *place.Module) {
	start := d.Offset()
	moduleObject.Read(d.Cursor, d, m)
	if len(m.Current) == 2 && m.Current[1] == allReplicas {
		if m.Current = m.Current[:1]; d.expand(m.Replicas) {
			m.Current = slices.Repeat(m.Current, m.Count())
		}
	}
	m.Cost = d.complete(m, start, "cost", m.Cost)
	for _, amounts := range m.Demand {
		if slices.Contains(amounts, omitted) {
			m.Demand = maps.Clone(m.Demand)
			for _, resource := range slices.Sorted(maps.Keys(m.Demand)) {
				m.Demand[resource] = d.complete(m, start, resource, m.Demand[resource])
			}
			break
		}
	}
}

// complete lets a map leave out only the processors where the module is not allowed.
func (d *decoder) complete(m *place.Module, offset int, what string, amounts place.PerProcessor) place.PerProcessor {
	k := slices.Index(amounts, omitted)
	if k < 0 || d.Err != nil {
		return amounts
	}
	if m.Allowed != nil {
		i := slices.IndexFunc(m.Allowed, func(k int) bool { return amounts[k] == omitted })
		if i < 0 {
			return d.zeroOmitted(amounts)
		}
		k = m.Allowed[i]
	}
	d.Failf(offset, "module %s has no %s on %s; add it, or list where the module may run under \"allowed\"",
		source.Quote(m.Name), source.Quote(what), source.Quote(d.processors.Name(k)))
	return nil
}

// zeroOmitted copies the amounts, as modules may share them.
func (d *decoder) zeroOmitted(amounts place.PerProcessor) place.PerProcessor {
	if !d.expand(len(amounts)) {
		return nil
	}
	amounts = slices.Clone(amounts)
	for k := range amounts {
		amounts[k] = max(amounts[k], 0)
	}
	return amounts
}

func (d *decoder) amounts() place.PerProcessor {
	if d.single() {
		return place.PerProcessor{d.amount()}
	}
	return byProcessor(d, omitted, d.amount)
}

func (d *decoder) spreads() []place.Spread {
	spread := place.Spread{Skew: 1}
	if d.Peek() == '[' {
		return readObjects(d, &spreadObject, spread)
	}
	spreadObject.Read(d.Cursor, d, &spread)
	return []place.Spread{spread}
}

// allReplicas follows a lone current processor until the number of replicas is known.
const allReplicas = -1

func (d *decoder) current() []int {
	if d.single() {
		return []int{d.Reference(d.processors), allReplicas}
	}
	if d.Peek() == '[' {
		return jsonscan.ReadSlice(d.Cursor, func() int { return d.Reference(d.processors) })
	}
	var current []int
	at := d.Offset()
	counts := jsonscan.ReadMap(d.Cursor, func() int { return d.Whole(0, solve.MaxItems) })
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if k := d.Resolve(d.processors, name, at); d.expand(counts[name]) {
			current = append(current, slices.Repeat([]int{k}, counts[name])...)
		}
	}
	slices.Sort(current)
	return current
}
