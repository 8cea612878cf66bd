package place

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/solve"
)

// Shares of the budget for the branch and bound inside auto.
const (
	// It opens the search of a tiny problem, and in slices that of one with few kinds of modules.
	tinyShare  = 0.4
	sliceShare = 0.02
	// Once the anneals have had headStart, it takes turnShare of what is spent.
	headStart = 0.03
	turnShare = 0.33
	// Its first bound may take rootShare. After that it has a probation more,
	// and whatever share it has explored of the whole, times its credit.
	rootShare      = 0.1
	shortProbation = 0.005
	longProbation  = 0.15
	credit         = 4
)

const (
	// Up to fewCells of kinds and processors a proof is quick or hopeless. Past manyCells a node takes too long.
	fewCells  = 256
	manyCells = 1 << 16
	// The probation is long for up to smallKinds of units, or if the gap is the mean cost of up to closeKinds.
	smallKinds = 20
	closeKinds = 2
	// Knapsacks do not close a gap above rootGap, which comes from the edges.
	rootGap = 0.2
)

// proof is a branch and bound that a search gives turns to. Check, not the model,
// judges what it finds, so that it holds however the numbers were rounded.
type proof struct {
	*search
	prover *exact.Prover // nil if there is none
	target int64
	// used is its share of the budget so far, and rootUsed the part of that which the root took.
	used, rootUsed float64
}

func (s *search) newProof(dual bound.Dual) *proof {
	return &proof{search: s, target: max(dual.Bound, s.blind), prover: exact.New(dual)}
}

// judge is the [exact.Judge] of a search.
func (s *search) judge(at []int32) (cutoff int64) {
	_ = s.consider(convert[int](at)) // the loose model admits a few invalid ones
	return s.cutoff()
}

func (p *proof) close() {
	if p.prover != nil {
		p.prover.Close()
	}
}

// open tries to settle the problem before any anneal, where that has a fair chance.
func (p *proof) open() {
	if exact.Tractable(p.loose) {
		p.spend(tinyShare)
		return
	}
	for p.prover != nil && p.prover.Cells() <= fewCells && p.used < tinyShare && p.hopeful(model.NoCost) && !p.settled() && !p.blinded() && p.run.Left() > 0 {
		p.spend(sliceShare)
	}
}

func (p *proof) spend(share float64) {
	if p.prover != nil && !p.settled() && !p.blinded() {
		p.run.Batch(1, share, func(_ int, meter *portfolio.Meter) { p.Advance(model.Answer{Cost: model.NoCost}, share, meter) })
	}
}

// Due implements [population.Proof].
func (p *proof) Due(best int64) bool {
	spent := 1 - p.run.Left()
	return p.prover != nil && p.prover.Cells() <= manyCells && spent >= headStart && p.used <= turnShare*spent && p.hopeful(best)
}

// hopeful reports whether the proof has earned more work, against a cost that may be newer than the search's answer.
func (p *proof) hopeful(best int64) bool {
	gap := solve.Gap(min(p.objective, p.cost.Value(best)), p.bound)
	if rooted, explored := p.prover.Explored(); rooted {
		return p.used-p.rootUsed < p.probation(gap)+float64(credit*explored)
	}
	return p.used < min(p.probation(gap), rootShare) || p.used < rootShare && gap < rootGap
}

func (p *proof) probation(gap float64) float64 {
	if kinds := p.prover.Cells() / p.processors(); kinds <= smallKinds || float64(kinds)*gap <= closeKinds {
		return longProbation
	}
	return shortProbation
}

// Advance implements [population.Proof].
func (p *proof) Advance(best model.Answer, share float64, meter *portfolio.Meter) {
	if best.Cost < p.cutoff() {
		p.accept(best)
	}
	rooted, _ := p.prover.Explored()
	complete := p.prover.Advance(p.cutoff(), p.judge, meter)
	p.used, p.target = p.used+share, max(p.target, p.prover.Bound())
	if !rooted {
		p.rootUsed = p.used
	}
	if p.raiseBound(p.prover.Bound()); complete {
		p.bound = math.Max(p.bound, p.objective)
	}
	if p.settled() {
		p.target = model.NoCost
		meter.Conclude()
	}
}

// Target implements [population.Proof].
func (p *proof) Target() int64 { return p.target }
