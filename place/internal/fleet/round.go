package fleet

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// Cooling runs from a share of the typical stake, where whole groups still
	// move, to one of a small stake, where the last units have come to rest.
	hotShare  = 0.35
	coldShare = 0.025
	// The charge for packing fades out by this fraction of the way, and leaves the true cost.
	packingEnd   = 0.8
	startPacking = 1.0
	// The toll starts at so many typical stakes and falls while moves are to
	// spare. It rises slowly, since a high one does not refill an emptied processor.
	startToll = 4.0
	tollFall  = 0.87
	tollRise  = 1.04
	// Moves are handed out at an even pace, from this share of them to all at pacedUntil.
	startMoves = 0.1
	pacedUntil = 0.85
)

// round is what the workers are told. They only read it.
type round struct {
	number, workers int
	owner           []uint8 // by processor
	temperatures    anneal.Range
	temperature     float64
	// packing is the share of each price that is charged by how full its processor is.
	packing float64
	// toll is charged for each move, so that max_moves goes to those that gain most.
	toll float64
	// moved is the number of moves as the round begins, and spareMoves how many more there may be.
	moved, spareMoves int64
}

func newRound(s *survey, workers int) *round {
	r := &round{workers: workers, owner: make([]uint8, s.processors), toll: startToll * s.typicalStake}
	r.temperatures = anneal.Range{Hot: hotShare * s.typicalStake, Cold: coldShare * s.smallStake}
	for k := range r.owner {
		r.owner[k] = uint8(k % workers)
	}
	return r
}

// prepare sets up the round at a fraction of the way.
func (r *round) prepare(s *model.State, fraction float64, random *rng.Rand) {
	r.number++
	rng.Shuffle(random, r.owner)
	r.temperature = r.temperatures.At(fraction)
	r.packing = startPacking * min(max(2*(1-fraction/packingEnd), 0), 1)
	r.spareMoves, r.moved = s.MaxMoves-s.Moved(), s.Moved()
	switch paced := min(startMoves+(1-startMoves)*fraction/pacedUntil, 1); {
	case s.MaxMoves >= int64(s.Units()):
		r.toll = 0
	case float64(s.Moved()) >= paced*float64(s.MaxMoves):
		r.toll = max(r.toll, r.temperature) * tollRise
	default:
		r.toll *= tollFall
	}
}

// mostMoves returns what one worker may raise the number of moves to. The odd ones go to each in turn.
func (r *round) mostMoves(worker int) int64 {
	return r.moved + (r.spareMoves+int64((worker+r.number)%r.workers))/int64(r.workers)
}
