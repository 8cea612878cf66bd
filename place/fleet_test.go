package place

import (
	"slices"
	"strconv"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/fleet"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

func TestTransfersChangeWhatTheyPredict(t *testing.T) {
	for seed := range uint64(1500) {
		c, random := mustInstance(t, randomProblem(seed, 12, 5)).compile(), rng.New(seed, 1)
		if !c.safe.Transferable() {
			continue
		}
		plain, s := model.NewState(c.safe), model.NewState([]*model.Model{c.safe, c.safe.ByTiers()}[seed%2])
		for unit := range s.Units() {
			s.Shift(unit, randomChoice(s.Model, unit, &random))
		}
		for range 10 {
			transfers, after := randomTransfers(s, &random)
			cost, moves := s.Weigh(transfers)
			cost, moves = cost+s.Cost(), moves+s.Moved()
			valid, obeys := s.Valid(), s.Obeys(transfers)
			s.Assign(after)
			if plain.Assign(after); cost != s.Cost() || cost != plain.Cost() || moves != s.Moved() {
				t.Fatalf("seed %d: predicted %d and %d moves, got %d (plainly %d) and %d", seed, cost, moves, s.Cost(), plain.Cost(), s.Moved())
			}
			if unlimited := s.Resources == 0 && moves <= s.MaxMoves; valid && unlimited && obeys != s.Valid() {
				t.Fatalf("seed %d: predicted that the rules hold: %t", seed, obeys)
			}
		}
	}
}

func randomTransfers(s *model.State, random *rng.Rand) (transfers []model.Transfer, after []int32) {
	after = slices.Clone(s.At)
	for unit := 0; unit < s.Units(); unit++ {
		transfer := model.Transfer{Unit: int32(unit), To: int32(randomChoice(s.Model, unit, random)), Count: 1}
		if transfer.To == s.At[unit] || random.Chance(0.5) {
			continue
		}
		for after[unit] = transfer.To; unit+1 < s.Units() && s.ModuleOf(unit+1) == s.ModuleOf(unit) && s.At[unit+1] == s.At[unit]; transfer.Count++ {
			unit++
			after[unit] = transfer.To
		}
		transfers = append(transfers, transfer)
	}
	return transfers, after
}

// services returns pairs of talking services of six replicas, spread over three
// zones and thinly over priced nodes. A node holds two pairs of replicas.
func services(pairs, nodes int) *Problem {
	p := plain(2*pairs, nodes, 4)
	p.Platform.Network = platform.Network{Levels: []platform.Level{{Label: "zone", Distance: 10}}, Routing: platform.Local}
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Price, p.Platform.Processors[k].Labels = 100, map[string]string{"zone": strconv.Itoa(k % 3)}
	}
	for i := range p.Modules {
		module := &p.Modules[i]
		module.Replicas, module.Spread = 6, []Spread{{Label: "zone", Skew: 1}}
		for replica := range 6 {
			module.Current = append(module.Current, (6*i+replica)%nodes)
		}
		if i%2 == 1 {
			p.Edges, p.Rules = append(p.Edges, Edge{From: i - 1, To: i, Volume: 60}), append(p.Rules, Rule{Apart: []int{i}})
		}
	}
	return p
}

func TestSpareNodesAreEmptiedAndTrafficKeptLocal(t *testing.T) {
	if result := mustSolve(t, services(20, 120), solve.Options{Effort: 0.1}); result.Objective != 6000 || len(result.Replan.Emptied) != 60 {
		t.Errorf("cost %v, and %d nodes emptied; want 6000 and 60", result.Objective, len(result.Replan.Emptied))
	}
}

func TestFewMovesGoWhereTheyGainMost(t *testing.T) {
	p := services(20, 120)
	p.Rules = append(p.Rules, Rule{MaxMoves: new(40)})
	// Two moves empty a node, and each can bring a replica to its partner.
	if result := mustSolve(t, p, solve.Options{Effort: 0.1}); len(result.Replan.Emptied) < 18 {
		t.Errorf("%d nodes emptied, of 20 that could be", len(result.Replan.Emptied))
	}
}

func TestFleetsKeepEveryRule(t *testing.T) {
	for seed := range uint64(300) {
		p := randomProblem(seed, 40, []int{6, 100}[seed%2])
		run := portfolio.Begin(t.Context(), solve.Options{}, 2e6)
		s := newSearch(mustInstance(t, p), run, nil)
		if !s.safe.Transferable() || s.obstacle() != "" {
			continue
		}
		if start := s.construct().Best(); start.Found() {
			answer := fleet.Anneal(run, 1, s.safe, start.At, anneal.Goal{Target: -1, Value: s.cost.Value})
			if cost, err := s.check(convert[int](answer.At)); err != nil || answer.Cost > start.Cost || !near(cost, s.cost.Value(answer.Cost), 1e-6) {
				t.Fatalf("seed %d: from %d to %d ticks, which cost %v: %v", seed, start.Cost, answer.Cost, cost, err)
			}
		}
	}
}

func TestTheBoundKnowsOfFewMovesAndStrandedReplicas(t *testing.T) {
	p := services(20, 120)
	p.Rules = append(p.Rules, Rule{MaxMoves: new(40)})
	p.Modules[0].Replicas, p.Modules[0].Current = 2, p.Modules[0].Current[:2]
	// The moves can empty the four nodes with one replica and 18 with two. Four of m1's six replicas are far from m0's two.
	if bound := mustSolve(t, p, solve.Options{Effort: 0.001}).Bound; bound != 100*(120-22)+60*4/6 {
		t.Errorf("the bound is %v", bound)
	}
}

func TestWorkersShareAFleetAlikeOnAnyThreads(t *testing.T) {
	p := with(services(20, 120), func(p *Problem) { p.Rules = append(p.Rules, Rule{MaxMoves: new(90)}) })
	one, many := mustSolve(t, p, solve.Options{Effort: 0.02, Threads: 1}), mustSolve(t, p, solve.Options{Effort: 0.02})
	if !slices.Equal(one.Processors, many.Processors) || !slices.Equal(one.Replan.Moves, many.Replan.Moves) {
		t.Errorf("one thread gives %v, and all give %v", one.Processors, many.Processors)
	}
	replay(t, p, many.Processors)
}
