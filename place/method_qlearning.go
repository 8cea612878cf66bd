package place

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/place/internal/qlearning"
	"github.com/placespan/placespan/place/internal/trial"
	"github.com/placespan/placespan/solve"
)

const (
	// maxQCells limits the table of Q to 512 MiB.
	maxQCells = 1 << 26
	cellBytes = 8
	// leastFloor stands for no floor: a free step's reward beats all others, yet sums stay finite.
	leastFloor = 1e-150
)

// learningMethod is Q-learning as the user set it.
type learningMethod struct {
	settings                            qlearning.Settings
	incomingOnly, clamp, countUnlimited bool
	floor                               float64 // in ticks
}

func configureLearning(p *method.Params) algorithm { return readLearning(p).run }

func readLearning(p *method.Params) learningMethod {
	paper := p.Paper()
	// asPaper reads a choice between our word and the paper's, and reports whether it is the paper's.
	asPaper := func(name, ours, papers, about string) bool {
		fallback := ours
		if paper {
			fallback = papers
		}
		return p.Choice(name, fallback, []string{ours, papers}, about) == papers
	}
	floor := 0.5
	if paper {
		floor = 0
	}
	return learningMethod{
		settings: qlearning.Settings{
			Gamma:      p.Chance("gamma", 0.1, "the discount on later rewards"),
			Greed:      p.Chance("q0", 0.95, "the chance of taking the best known action"),
			Initial:    p.Float("initial", 1, -solve.MaxValue, solve.MaxValue, "Q before learning"),
			Fit:        !asPaper("actions", "fitting", "all", "choose among the processors that still fit (fitting), or all"),
			RandomTies: !asPaper("ties", "random", "first", "of equally good actions, take a random one or the first"),
			ReadOut:    asPaper("answer", "best", "readout", "the best episode, or the greedy readout of the last table"),
		},
		incomingOnly:   asPaper("edges", "both", "incoming", "a step pays for edges to placed modules in both directions, or only incoming ones"),
		clamp:          p.Bool("clamp", !paper, "keep the reward's numerator from falling below 0"),
		floor:          p.Float("floor", floor, 0, solve.MaxValue, "the reward's least denominator, in the smallest steps of cost"),
		countUnlimited: asPaper("unlimited", "omit", "count", "omit unlimited capacities from the reward, or count each as the whole demand"),
	}
}

func (l learningMethod) run(s *search, timed bool) {
	cells := qlearning.Cells(s.safe.Units(), s.processors())
	if cells > maxQCells {
		s.refusal = solve.Inputf("%d modules on %d processors need a Q table of %.0f entries, and qlearning takes at most %d; use auto or ga",
			s.safe.Units(), s.processors(), cells, maxQCells)
		return
	}
	reward := l.reward(s)
	s.try(trialMethod{s.excessWeights(1), cellBytes * cells, func(series *trial.Series) { qlearning.New(series, l.settings, reward).Run() }}, timed)
}

// reward works from the problem, since the model drops the capacities that cannot run short.
func (l learningMethod) reward(s *search) qlearning.Reward {
	r := qlearning.Reward{Clamp: l.clamp}
	l.addProcessors(&r, s.instance)
	l.addLinks(&r, s.instance)
	if r.Room == 0 {
		r.Room = 1 // with no capacity to save, cost alone decides
	}
	billed, costs := s.instance, s.cost
	if l.incomingOnly {
		billed = s.forwardCosts()
		c := billed.compile()
		r.Billed, costs = c.safe, c.cost
	}
	r.Tick, r.Base = costs.Value(1), billed.baseCosts()
	r.Floor = max(l.floor*s.cost.Value(1), leastFloor)
	return r
}

func (l learningMethod) addProcessors(r *qlearning.Reward, in *instance) {
	n := in.processors()
	r.Demand = make([]float64, len(in.Modules)*n)
	for _, resource := range in.resources {
		for k, limit := range resource.limit {
			unlimited := math.IsInf(limit, 1)
			if unlimited && !l.countUnlimited {
				continue
			}
			whole := 0.0
			for i, demand := range resource.demand {
				r.Demand[i*n+k] += demand.On(k)
				whole += float64(demand.On(k) * float64(in.count(i)))
			}
			if unlimited {
				limit = whole
			}
			r.Room += limit
		}
	}
}

func (l learningMethod) addLinks(r *qlearning.Reward, in *instance) {
	network := &in.Platform.Network
	r.Flows = make([][]qlearning.Flow, len(in.Modules))
	if network.Capacity == nil && !l.countUnlimited {
		return
	}
	whole := 0.0
	for _, e := range in.Edges {
		share := e.Volume / float64(in.count(e.From)*in.count(e.To))
		// Only the later end finds the other placed. Among one module's replicas, traffic goes both ways.
		if e.From == e.To {
			share += share
		}
		later := max(e.From, e.To)
		r.Flows[later] = append(r.Flows[later], qlearning.Flow{Module: min(e.From, e.To), Volume: share})
		whole += e.Volume
	}
	n := in.processors()
	if len(network.Capacity) <= 1 {
		limit, limited := network.LinkCapacity(0, 1)
		if !limited {
			limit = whole
		}
		r.Room += float64(limit * float64(n*(n-1)))
		return
	}
	for from, row := range network.Capacity {
		for to, limit := range row {
			if from != to {
				r.Room += limit
			}
		}
	}
}

// forwardCosts returns the problem without its limits, and without the edges
// that go from a later module to an earlier one, which equation 10 leaves out.
func (in *instance) forwardCosts() *instance {
	p, forward := *in.Problem, *in
	p.Edges = slices.DeleteFunc(slices.Clone(p.Edges), func(e Edge) bool { return e.From > e.To })
	p.Platform.Network.Capacity, p.Rules = nil, nil
	forward.Problem, forward.resources = &p, nil
	return &forward
}

// baseCosts returns, by module, a unit's share of what the model charges from the
// start: a cost that is the same everywhere, and local traffic at its widest distance.
func (in *instance) baseCosts() []float64 {
	base := make([]float64, len(in.Modules))
	for i := range in.Modules {
		if cost := in.Modules[i].Cost; len(cost) == 1 {
			base[i] = cost[0]
		}
	}
	for i := range in.Edges {
		if e := &in.Edges[i]; e.From != e.To && in.routedLocally(e) {
			later := max(e.From, e.To)
			base[later] += e.Volume * in.tiers[0].distance / float64(in.count(later))
		}
	}
	return base
}
