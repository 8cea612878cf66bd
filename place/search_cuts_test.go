package place

import (
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/congestion"
	"github.com/placespan/placespan/solve"
)

func TestCutsAreBelowTheOptimum(t *testing.T) {
	positive := 0
	for seed := range *tinyProblems / 2 {
		processors := 3 + int(seed%2)
		p, g := plain(9-processors, processors, float64(7-processors)), generator{Rand: rng.New(seed, 0), unit: 1, processors: processors}
		for i := range p.Modules {
			p.Modules[i].Demand = Demand{"slots": g.perProcessor(4, 1)}
		}
		for k := range p.Platform.Processors {
			p.Platform.Processors[k].Labels = map[string]string{"zone": g.label(), "rack": g.label()}
		}
		g.addEdges(p)
		g.addNetwork(&p.Platform.Network)
		s, cuts := endlessSearch(t, varied(p, &g.Rand)), int64(0)
		s.run.Batch(1, 1, func(_ int, meter *portfolio.Meter) {
			for _, level := range congestion.Levels(s.loose) {
				cuts += congestion.Bound(s.loose, level, meter)
			}
		})
		if best := bruteForce(s.instance); s.cost.Value(cuts) > best*(1+solve.Tolerance) {
			t.Fatalf("seed %d: the cuts cost %v, and the best is %v", seed, s.cost.Value(cuts), best)
		}
		positive += int(min(cuts, 1))
	}
	if positive < 50 {
		t.Errorf("only %d bounds are above 0", positive)
	}
}

func TestAMeshIsBoundedByAGoodPartOfItsCut(t *testing.T) {
	// Square blocks cut 80 edges between the racks, and 160 inside them.
	s := endlessSearch(t, mesh(t, 40, "tree:4x4:10,1"))
	if s.boundCuts(); s.bound < 0.4*960 || s.bound > 960 {
		t.Errorf("the bound is %v", s.bound)
	}
}
