package classifier

import (
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/policy"
	"github.com/placespan/placespan/schedule/rules"
)

// agents is what the tasks see and do: section 4 of the paper.
type agents struct {
	model  *model.Model
	rand   *rng.Rand
	where  []int32
	timing *policy.Timing
	// kinship holds the first three bits of each task's message, which never change.
	kinship []rules.Message
	// These hold the processors of the MRT relatives of the task last observed.
	mrtPredecessors, mrtSuccessors []int32
	neighbours                     []int32
}

func newAgents(m *model.Model, rand *rng.Rand) agents {
	a := agents{
		model: m, rand: rand, where: make([]int32, m.Tasks), timing: policy.NewTiming(m),
		kinship: make([]rules.Message, m.Tasks), neighbours: make([]int32, m.Processors),
	}
	d := m.Forward
	for v := range int32(m.Tasks) {
		brothers := slices.ContainsFunc(d.In.Of(v), func(arc model.Arc) bool { return len(d.Out.Of(arc.Task)) > 1 })
		for i, has := range []bool{len(d.In.Of(v)) > 0, len(d.Out.Of(v)) > 0, brothers} {
			if has {
				a.kinship[v] |= 1 << (rules.Bits - 1 - i)
			}
		}
	}
	return a
}

// observe returns task v's message.
func (a *agents) observe(v int32) rules.Message {
	d, q, timing := a.model.Forward, a.where[v], a.timing
	a.mrtPredecessors, a.mrtSuccessors = a.mrtPredecessors[:0], a.mrtSuccessors[:0]
	for _, arc := range d.In.Of(v) {
		if from := a.where[arc.Task]; timing.Finish[arc.Task]+arc.Delay(d.Link(from, q)) == timing.Arrival[v] {
			a.mrtPredecessors = append(a.mrtPredecessors, from)
		}
	}
	for _, arc := range d.Out.Of(v) {
		if to := a.where[arc.Task]; timing.Finish[v]+arc.Delay(d.Link(q, to)) == timing.Arrival[arc.Task] {
			a.mrtSuccessors = append(a.mrtSuccessors, to)
		}
	}
	return a.kinship[v] | rules.Message(company(a.mrtSuccessors, q)<<2|company(a.mrtPredecessors, q))
}

func company(processors []int32, q int32) rules.Company {
	here := 0
	for _, other := range processors {
		if other == q {
			here++
		}
	}
	switch {
	case len(processors) == 0:
		return rules.NoneExist
	case here == 0:
		return rules.NoneHere
	case here == len(processors):
		return rules.AllHere
	}
	return rules.SomeHere
}

// act returns what an action of the task just observed comes to, and where it
// sends the task. An impossible action leaves it where it is.
func (a *agents) act(v int32, action rules.Action) (rules.Action, int32) {
	for action == rules.RandomAction {
		action = rules.Action(a.rand.IntN(rules.Actions))
	}
	to := a.where[v]
	switch action {
	case rules.ToRandomProcessor:
		to = a.model.RandomProcessor(v, a.rand)
	case rules.ToPredecessor:
		to = a.besideOneOf(a.model.Forward.In.Of(v), to)
	case rules.ToSuccessor:
		to = a.besideOneOf(a.model.Forward.Out.Of(v), to)
	case rules.ToFewestNeighbours:
		to = a.loneliest(v)
	case rules.ToMRTSuccessor:
		to = a.oneOf(a.mrtSuccessors, to)
	case rules.ToMRTPredecessor:
		to = a.oneOf(a.mrtPredecessors, to)
	}
	if !a.model.CanRun(v, to) {
		return action, a.where[v]
	}
	return action, to
}

func (a *agents) besideOneOf(arcs []model.Arc, otherwise int32) int32 {
	if len(arcs) == 0 {
		return otherwise
	}
	return a.where[arcs[a.rand.IntN(len(arcs))].Task]
}

func (a *agents) oneOf(processors []int32, otherwise int32) int32 {
	if len(processors) == 0 {
		return otherwise
	}
	return processors[a.rand.IntN(len(processors))]
}

// loneliest returns, at random, a processor with the fewest of v's predecessors and successors.
func (a *agents) loneliest(v int32) int32 {
	clear(a.neighbours)
	for _, arcs := range [2][]model.Arc{a.model.Forward.In.Of(v), a.model.Forward.Out.Of(v)} {
		for _, arc := range arcs {
			a.neighbours[a.where[arc.Task]]++
		}
	}
	chosen, fewest, ties := a.where[v], int32(a.model.Tasks), 0
	for q, count := range a.neighbours {
		if count > fewest || !a.model.CanRun(v, int32(q)) {
			continue
		}
		if count < fewest {
			fewest, ties = count, 0
		}
		if ties++; a.rand.IntN(ties) == 0 {
			chosen = int32(q)
		}
	}
	return chosen
}
