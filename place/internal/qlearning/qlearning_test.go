package qlearning

import (
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
)

// pair has two modules, of demands 7 and 5. With one on p0 and the other on p1 they
// cost 2 and 1, and their volume of 3 costs 9.
func pair(settings Settings, reward Reward) *Agent {
	m := &model.Model{
		Processors: 2, Resources: 1, First: []int32{0, 1, 2},
		Capacity: []int64{8, 20}, Demands: []int64{7, 5}, DemandOf: []model.Run{{Start: 0}, {Start: 1}},
		Costs:   [][]int64{{2, 6}, {4, 1}},
		Network: model.Network{MaxDistance: 1, Symmetric: true, Between: func(k, l int) int64 { return int64(k ^ l) }},
	}
	m.Connect([]model.Edge{{From: 0, To: 1, Weight: 9}}, nil)
	reward.Demand, reward.Flows = []float64{7, 7, 5, 5}, [][]Flow{nil, {{Module: 0, Volume: 3}}}
	reward.Tick, reward.Base = 1, []float64{0, 0}
	return New(&trial.Series{Scorer: model.NewScorer(m), Meter: &portfolio.Meter{Rand: rng.New(1, 1)}, Hint: []int32{0, 1}}, settings, reward)
}

func TestRewardsAndUpdatesAsWorkedOutByHand(t *testing.T) {
	for name, c := range map[string]struct {
		reward Reward
		// Q of the first step after one and two episodes, and of the last step.
		want [3]float64
	}{
		"plain":    {Reward{Room: 40}, [3]float64{33.0/2 + 0.5*1, 33.0/2 + 0.5*2.5, 25.0 / 10}},
		"negative": {Reward{Room: 10}, [3]float64{3.0/2 + 0.5*1, 3.0/2 + 0.5*1, -5.0 / 10}},
		"clamped":  {Reward{Room: 10, Clamp: true}, [3]float64{2, 2, 0}},
		"floored":  {Reward{Room: 40, Floor: 3}, [3]float64{11.5, 12.25, 2.5}},
	} {
		a := pair(Settings{Gamma: 0.5, Initial: 1}, c.reward)
		a.Episode(true)
		first := a.q.row(0)[0]
		a.Episode(true)
		if got := [3]float64{first, a.q.row(0)[0], a.q.row(a.q.after(0, 0))[1]}; got != c.want {
			t.Errorf("%s: Q is %v, want %v", name, got, c.want)
		}
	}
}

func TestChoiceFollowsEquation12(t *testing.T) {
	for _, c := range []struct {
		settings Settings
		// onFirst is how often each module goes to p0, which has room for one.
		onFirst [2]float64
	}{
		{Settings{Greed: 1}, [2]float64{1, 1}},
		{Settings{Greed: 0.6}, [2]float64{0.8, 0.8}},
		{Settings{Greed: 1, RandomTies: true}, [2]float64{0.5, 0.5}},
		{Settings{Greed: 1, Fit: true}, [2]float64{1, 0}},
		{Settings{Fit: true}, [2]float64{0.5, 0.25}},
	} {
		a := pair(c.settings, Reward{Clamp: true}) // every reward is 0, so all actions stay tied
		const episodes = 20_000
		var got [2]float64
		for range episodes {
			a.Episode(false)
			for unit, k := range a.At {
				got[unit] += float64(1-k) / episodes
			}
		}
		if math.Abs(got[0]-c.onFirst[0])+math.Abs(got[1]-c.onFirst[1]) > 0.02 {
			t.Errorf("%+v: shares %v, want %v", c.settings, got, c.onFirst)
		}
	}
}

func TestReadOutTakesTheGreedyPathOverABetterEpisode(t *testing.T) {
	a := pair(Settings{Initial: 1}, Reward{Room: 40})
	a.Hint = []int32{1, 1}
	a.Episode(true) // costs 7
	a.Hint = []int32{0, 1}
	a.Episode(true)
	if a.readOut(); !slices.Equal(a.At, []int32{0, 1}) || a.BestCost() != 12 {
		t.Errorf("read out %v at %d", a.At, a.BestCost())
	}
}

func TestTopStaysTrue(t *testing.T) {
	random, q := rng.New(1, 1), newTable(1, 5, 1)
	q.open(0, nil)
	for range 2000 {
		q.set(0, random.IntN(5), float64(random.IntN(4)))
		if want := topOf(q.row(0)); q.tops[0] != want || want.value != slices.Max(q.row(0)) {
			t.Fatalf("%v has the top %v", q.row(0), q.tops[0])
		}
	}
}
