package native

import (
	"io"
	"math/big"
	"slices"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// WriteJSON writes a problem that reads back as the same.
func WriteJSON(w io.Writer, p *source.Problem) error {
	e := &writer{emitter: &emitter{Buffer: output.New(w), indent: "  "}}
	return e.document("{", "\n}\n", p)
}

// WriteYAML writes a problem that reads back as the same.
func WriteYAML(w io.Writer, p *source.Problem) error {
	e := &writer{emitter: &emitter{Buffer: output.New(w), yaml: true}}
	return e.document("# A placespan problem", "\n", p)
}

type writer struct {
	*emitter
	processors []platform.Processor
}

func (w *writer) document(opening, closing string, p *source.Problem) error {
	if name, found := allowedNowhere(p); found {
		return solve.Inputf("%q is allowed on no processor, which a native problem cannot say; solve the problem to learn why", name)
	}
	w.inline(opening, closing, func() { w.problem(p) })
	return w.Flush()
}

// allowedNowhere looks for an empty list of processors. The reader refuses one, as people also write it for "anywhere".
func allowedNowhere(p *source.Problem) (name string, found bool) {
	if p.Schedule != nil {
		for _, task := range p.Schedule.Tasks {
			if task.Allowed != nil && len(task.Allowed) == 0 {
				return task.Name, true
			}
		}
		return "", false
	}
	for _, module := range p.Place.Modules {
		if module.Allowed != nil && len(module.Allowed) == 0 {
			return module.Name, true
		}
	}
	return "", false
}

func (w *writer) problem(p *source.Problem) {
	if p.Schedule != nil {
		w.platform(&p.Schedule.Platform)
		w.schedule(p.Schedule)
	} else {
		w.platform(&p.Place.Platform)
		w.place(p.Place)
	}
}

func (w *writer) processor(k int) { w.text(w.processors[k].Name) }

func (w *writer) references(key string, numbers []int, write func(int)) {
	if numbers != nil {
		w.key(key)
		inlineList(w.emitter, numbers, write)
	}
}

func (w *writer) platform(p *platform.Platform) {
	w.processors = p.Processors
	objects(w.emitter, "processors", p.Processors, func(p platform.Processor) {
		w.textField("name", p.Name)
		w.numberField("speed", p.Speed)
		inlineMap(w.emitter, "capacity", p.Capacity, w.Number)
		inlineMap(w.emitter, "labels", p.Labels, w.text)
		w.numberField("price", p.Price)
	})
	n := &p.Network
	if n.Topology != "" || n.Links != nil || n.Levels != nil || n.Distance != nil ||
		n.Bandwidth != 0 || n.Latency != 0 || n.Capacity != nil || n.Routing != "" {
		w.section("network")
		w.block("{", "}", func() { w.network(n) })
	}
}

func (w *writer) network(n *platform.Network) {
	if n.Topology != "" {
		w.setting("topology")
		w.text(n.Topology)
	}
	objects(w.emitter, "links", n.Links, func(link platform.Link) {
		w.references("between", link.Between[:], w.processor)
		w.numberField("bandwidth", link.Bandwidth)
		w.numberField("latency", link.Latency)
	})
	objects(w.emitter, "levels", n.Levels, func(level platform.Level) {
		w.textField("label", level.Label)
		w.key("distance")
		w.Number(level.Distance)
	})
	lines(w.emitter, "distance", n.Distance, w.numbers)
	if n.Bandwidth != 0 {
		w.setting("bandwidth")
		w.Number(n.Bandwidth)
	}
	if n.Latency != 0 {
		w.setting("latency")
		w.Number(n.Latency)
	}
	if len(n.Capacity) == 1 && len(n.Capacity[0]) == 1 {
		w.setting("capacity")
		w.Number(n.Capacity[0][0])
	} else {
		lines(w.emitter, "capacity", n.Capacity, w.numbers)
	}
	if n.Routing != "" {
		w.setting("routing")
		w.text(string(n.Routing))
	}
}

// always keeps an empty list from being left out, where its key tells the kind of problem.
func always[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func (w *writer) schedule(p *schedule.Problem) {
	objects(w.emitter, "tasks", always(p.Tasks), func(t schedule.Task) {
		w.textField("name", t.Name)
		if t.Time == nil {
			w.key("work")
			w.Number(t.Work)
		} else {
			w.key("time")
			w.times(t.Time)
		}
		inlineMap(w.emitter, "demand", t.Demand, w.Number)
		w.references("allowed", t.Allowed, w.processor)
		w.numberField("release", t.Release)
	})
	objects(w.emitter, "edges", p.Edges, func(e schedule.Edge) {
		w.textField("from", p.Tasks[e.From].Name)
		w.textField("to", p.Tasks[e.To].Name)
		w.numberField("volume", e.Volume)
	})
}

func (w *writer) times(times []float64) {
	if !slices.Contains(times, schedule.Forbidden) {
		w.numbers(times)
		return
	}
	w.inline("{", "}", func() {
		for k, time := range times {
			if time != schedule.Forbidden {
				w.key(w.processors[k].Name)
				w.Number(time)
			}
		}
	})
}

func (w *writer) place(p *place.Problem) {
	module := func(i int) { w.text(p.Modules[i].Name) }
	objects(w.emitter, "modules", always(p.Modules), w.module)
	objects(w.emitter, "edges", p.Edges, func(e place.Edge) {
		w.textField("from", p.Modules[e.From].Name)
		w.textField("to", p.Modules[e.To].Name)
		w.key("volume")
		w.Number(e.Volume)
		if e.Cost != nil {
			w.key("cost")
			inlineList(w.emitter, e.Cost, w.numbers)
		}
	})
	objects(w.emitter, "rules", p.Rules, func(r place.Rule) {
		w.references("apart", r.Apart, module)
		w.references("together", r.Together, module)
		w.textField("label", r.Label)
		if r.MaxMoves != nil {
			w.key("max_moves")
			w.Number(float64(*r.MaxMoves))
		}
	})
	if p.Balance != nil {
		w.setting("balance")
		w.text(percentage(*p.Balance))
	}
}

// percentage moves the decimal point, as multiplying would make 7% of 0.07 inexact.
func percentage(share float64) string {
	exact, finite := new(big.Rat).SetString(unit.Format(share))
	if !finite {
		return "NaN%"
	}
	digits, _ := exact.Mul(exact, big.NewRat(100, 1)).FloatPrec()
	return exact.FloatString(digits) + "%"
}

func (w *writer) module(m place.Module) {
	w.textField("name", m.Name)
	inlineMap(w.emitter, "demand", m.Demand, w.amounts)
	if len(m.Cost) > 0 {
		w.key("cost")
		w.amounts(m.Cost)
	}
	w.references("allowed", m.Allowed, w.processor)
	w.numberField("replicas", float64(m.Replicas))
	if len(m.Spread) > 0 {
		w.key("spread")
		inlineList(w.emitter, m.Spread, func(s place.Spread) {
			w.inline("{", "}", func() {
				w.textField("label", s.Label)
				w.key("skew")
				w.Number(float64(s.Skew))
			})
		})
	}
	w.references("current", m.Current, w.processor)
	w.numberField("move_cost", m.MoveCost)
}

func (w *writer) amounts(amounts place.PerProcessor) {
	if len(amounts) <= 1 {
		w.Number(amounts.On(0))
	} else {
		w.numbers(amounts)
	}
}
