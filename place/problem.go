package place

import (
	"math"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Problem is a set of modules, the traffic between them and the platform to put
// them on. The cost of a placement is the sum of module costs, edge costs, move
// costs and the price of each processor that holds anything.
type Problem struct {
	Platform platform.Platform
	Modules  []Module
	Edges    []Edge
	Rules    []Rule
	// Balance, such as 0.03, limits each processor to that much above an even
	// share of each resource. Modules without demands count 1 each. If it is
	// nil, only a problem without capacities, costs or rules is balanced, at 3%.
	Balance *float64
}

// defaultBalance keeps a problem that has nothing else to spread its modules
// from putting them all on one processor.
const defaultBalance = 0.03

// PerProcessor is one value that holds on every processor, or a value for each.
type PerProcessor []float64

// On returns the value on processor k, which is 0 if there are no values.
func (v PerProcessor) On(k int) float64 {
	switch len(v) {
	case 0:
		return 0
	case 1:
		return v[0]
	}
	return v[k]
}

// Demand is how much of each named resource one replica holds.
type Demand map[string]PerProcessor

// Module is a service, process or rank. Demands, costs and moves count for each replica.
type Module struct {
	Name string
	// Demand may be shared between modules.
	Demand Demand
	Cost   PerProcessor
	// Allowed lists the processors that may hold the module. Nil means all.
	Allowed []int
	// Replicas is the number of identical copies. Zero means 1.
	Replicas int
	Spread   []Spread
	// Current lists the processor of each replica that runs today.
	Current []int
	// MoveCost is paid for each replica that leaves its current processor.
	MoveCost float64
}

// Count returns the number of replicas, which is that of the module's entries in a placement.
func (m *Module) Count() int { return max(m.Replicas, 1) }

// Spread keeps a module's replicas even over the values of a processor label,
// or over the processors if Label is empty.
type Spread struct {
	Label string
	// Skew is the most by which the counts of two groups may differ.
	Skew int
}

// Edge is traffic from one module to another, or to itself. It costs Volume x
// distance, and loads the link between the two processors.
type Edge struct {
	From, To int
	Volume   float64
	// Cost, indexed by the processors of From and To, replaces volume x distance.
	Cost [][]float64
}

// Rule restricts a placement. Exactly one of Apart, Together and MaxMoves is set.
type Rule struct {
	// Apart keeps all replicas of the listed modules in different groups.
	Apart []int
	// Together keeps all replicas of the listed modules in one group.
	Together []int
	// Label groups the processors by its values. Without it, each is a group of its own.
	Label string
	// MaxMoves limits how many replicas leave their current processors.
	MaxMoves *int
}

func (r *Rule) members() []int {
	if len(r.Apart) > 0 {
		return r.Apart
	}
	return r.Together
}

// maxMoves returns the tightest limit on moves, or math.MaxInt32 if there is none.
func (p *Problem) maxMoves() int {
	limit := math.MaxInt32
	for _, rule := range p.Rules {
		if rule.MaxMoves != nil {
			limit = min(limit, *rule.MaxMoves)
		}
	}
	return limit
}

// Result is what a search found. Its objective is the cost.
type Result struct {
	solve.Outcome
	// Processors gives the processor of every replica, in the problem's order
	// with a module's replicas side by side, or is nil without an answer.
	Processors []int
	// Replan leads to the answer from the current processors, if a module has any.
	Replan *Replan
}
