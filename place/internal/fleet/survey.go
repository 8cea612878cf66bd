package fleet

import (
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// priceStake is the part of a unit's share of a price that one move may change.
const priceStake = 0.3

// survey is what the workers know of the problem's structure. They only read it.
type survey struct {
	processors int
	modules    []module
	// inverseRoom is 1 / capacity, indexed like that, or 0 where there is no limit.
	inverseRoom []float64
	// typicalStake is the mean over the units, and smallStake what few moves that matter are below.
	typicalStake, smallStake float64
	meanPrice                float64
}

type module struct {
	ties []tie
	// stake is about the most that the cost depends on where one unit is.
	stake float64
	// size is a unit's share of a typical processor, summed over the resources.
	size float64
	// fences holds the groupings in which a rule counts across workers. In each
	// round, one worker may take the modules of a clan from group to group.
	fences [][]int
	clan   int
}

// tie is the traffic to a neighbour, which is infinite if a rule keeps the two together.
type tie struct {
	module  int32
	traffic float32
	// share is that of this tie and those before it in the module's traffic.
	share float32
}

func newSurvey(m *model.Model) *survey {
	s := &survey{processors: m.Processors, modules: make([]module, m.Modules()), inverseRoom: make([]float64, len(m.Capacity))}
	meanInverse := make([]float64, m.Resources)
	for c, capacity := range m.Capacity {
		if capacity > 0 && capacity < model.Unlimited {
			s.inverseRoom[c] = 1 / float64(capacity)
			meanInverse[c%m.Resources] += s.inverseRoom[c] / float64(m.Processors)
		}
	}
	for i := range s.modules {
		s.modules[i].clan = i
		for r, amount := range m.Demand(i, i%m.Processors) {
			s.modules[i].size += float64(float64(amount) * meanInverse[r])
		}
	}
	s.addTies(m)
	s.addStakes(m)
	s.addRules(m)
	return s
}

func (s *survey) addTies(m *model.Model) {
	for i := range s.modules {
		own, total := &s.modules[i], 0.0
		for arc, j := range m.Neighbours(i) {
			traffic := float64(m.Traffic(i, arc))
			total += traffic + 1
			own.ties = append(own.ties, tie{j, float32(traffic), float32(total)})
		}
		for t := range own.ties {
			own.ties[t].share /= float32(total)
		}
		own.stake = (total - float64(len(own.ties))) / float64(m.Replicas(i))
	}
}

// addStakes turns the traffic that addTies left in each stake into a cost, and adds the other costs.
func (s *survey) addStakes(m *model.Model) {
	near, price := max(m.MaxDistance, 1), 0.0
	for k := range m.Processors {
		if distance := m.Distance(0, k); distance > 0 {
			near = min(near, distance)
		}
		if m.Prices != nil {
			price += float64(m.Prices[k]) / float64(m.Processors)
		}
	}
	s.meanPrice = max(price, 1)
	var small []float64
	for i := range s.modules {
		own := &s.modules[i]
		other := float64(priceStake * price * own.size / float64(max(m.Resources, 1)))
		if m.Costs != nil && m.Costs[i] != nil {
			other += float64(slices.Max(m.Costs[i]) - slices.Min(m.Costs[i]))
		}
		if m.HasTables() {
			other += float64(m.LargestCost())
		}
		if least := float64(own.stake*float64(near)) + other; least > 0 {
			small = append(small, least)
		}
		own.stake = float64(own.stake*float64(m.MaxDistance)) + other
		s.typicalStake += float64(own.stake*float64(m.Replicas(i))) / float64(m.Units())
	}
	slices.Sort(small)
	s.typicalStake = max(s.typicalStake, 1)
	if s.smallStake = s.typicalStake; small != nil {
		s.smallStake = min(small[len(small)/4], s.typicalStake)
	}
}

func (s *survey) addRules(m *model.Model) {
	fence := func(set model.Set) {
		for _, i := range set.Modules {
			s.modules[i].fences = append(s.modules[i].fences, set.Of)
			s.modules[s.clanOf(i)].clan = s.clanOf(set.Modules[0])
		}
	}
	for _, set := range slices.Concat(m.Apart, m.Together) {
		if set.Count < m.Processors {
			fence(set)
		}
	}
	for _, spread := range m.Spreads {
		// With fewer replicas than processors the least count stays 0, and each processor stands alone.
		if spread.Count < m.Processors || m.Replicas(spread.Modules[0]) >= spread.Eligible {
			fence(spread.Set)
		}
	}
	for i := range s.modules {
		s.modules[i].clan = s.clanOf(i)
	}
	for _, set := range m.Together {
		for n := 1; n < len(set.Modules) && set.Count == m.Processors; n++ {
			s.bind(m, set.Modules[n-1], set.Modules[n])
			s.bind(m, set.Modules[n], set.Modules[n-1])
		}
	}
}

func (s *survey) clanOf(i int) int {
	for s.modules[i].clan != i {
		s.modules[i].clan = s.modules[s.modules[i].clan].clan
		i = s.modules[i].clan
	}
	return i
}

func (s *survey) bind(m *model.Model, i, j int) {
	if arc, found := slices.BinarySearch(m.Neighbours(i), int32(j)); found {
		s.modules[i].ties[arc].traffic = float32(math.Inf(1))
	}
}
