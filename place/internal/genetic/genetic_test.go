package genetic

import (
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
)

// The paper's offspring 10101 11001 and 00110 01011, of a cut at bit 5, which
// falls inside a code of two bits and between two of five.
func TestCrossoverGivesThePapersOffspring(t *testing.T) {
	for _, width := range []int{1, 2, 5, 10} {
		codes := func(bits int32) (codes []int32) {
			for shift := 10 - width; shift >= 0; shift -= width {
				codes = append(codes, bits>>shift&(1<<width-1))
			}
			return codes
		}
		a, b := codes(0b10101_01011), codes(0b00110_11001)
		if cross(a, b, width, 5); !slices.Equal(a, codes(0b10101_11001)) || !slices.Equal(b, codes(0b00110_01011)) {
			t.Errorf("codes of %d bits give %b and %b", width, a, b)
		}
	}
}

func TestRouletteFollowsTheFitness(t *testing.T) {
	for k, fitness := range map[float64][3]float64{60: {39, 30, 10}, 0: {30, 21, 1}, 40: {19, 10, 0}, 5: {1, 1, 1}} {
		random := rng.New(1, 1)
		e := Evolution{Settings: Settings{K: k}, random: &random, wheel: make([]float64, 3), parents: []individual{{score: 21}, {score: 30}, {score: 50}}}
		e.buildWheel()
		const spins = 100_000
		var shares [3]float64
		for range spins {
			shares[e.spin()] += 1.0 / spins
		}
		for i, share := range shares {
			if math.Abs(share-fitness[i]/(fitness[0]+fitness[1]+fitness[2])) > 0.005 {
				t.Errorf("K %v gives shares %v, want them as %v", k, shares, fitness)
			}
		}
	}
}

func TestCodesWrapAround(t *testing.T) {
	m := &model.Model{Processors: 5, First: []int32{0, 2, 3}, DemandOf: make([]model.Run, 2), Allowed: [][]int32{nil, {1, 3, 4}}}
	m.Connect(nil, nil)
	e := Evolution{Series: &trial.Series{Scorer: model.NewScorer(m)}, decoded: make([]int32, 3)}
	if e.decode([]int32{4, 7, 7}); !slices.Equal(e.decoded, []int32{4, 2, 3}) {
		t.Errorf("decoded as %v", e.decoded)
	}
}
