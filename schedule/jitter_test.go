package schedule

import (
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/solve"
)

func TestJitterStaysWithinItsSpread(t *testing.T) {
	for seed := range uint64(400) {
		r := rng.New(seed, 5)
		p := randomProblem(&r, 6, 2)
		result := mustSolve(t, p, solve.Options{})
		if result.Status != solve.Optimal {
			continue
		}
		for _, spread := range []float64{0, 0.2} {
			runs, err := Jitter(p, result.Slots, Noise{Spread: spread, Runs: 20, Seed: seed})
			if err != nil || !notAfter(result.Objective*(1-spread), runs[0]) || !notAfter(runs[19], result.Objective*(1+spread)) {
				t.Fatalf("seed %d: %v with jitter %v gives %v: %v", seed, result.Objective, spread, runs, err)
			}
		}
	}
}

func TestReplayAgreesWithABuilder(t *testing.T) {
	shared := 0
	for seed := range uint64(500) {
		r := rng.New(seed, 6)
		p := randomProblem(&r, 30, 3)
		slots, _ := Naive(p)
		if slots == nil {
			continue
		}
		in, _ := prepare(p) // Naive has accepted it
		m, err := in.compile()
		if err != nil {
			t.Fatal(err)
		}
		b, durations := model.NewBuilder(m), make([]model.Time, m.Tasks)
		b.Reset(m.Forward)
		for _, v := range m.Forward.Order {
			q := int32(slots[v].Processor)
			durations[v] = m.Duration(v, q)
			b.Commit(v, b.Append(v, q))
		}
		if got := m.Replay(m.Forward.Order, b.Where, durations); got != b.Makespan {
			t.Fatalf("seed %d: the replay ends at %d, and the builder at %d", seed, got, b.Makespan)
		}
		if m.Shared() {
			shared++
		}
	}
	if shared < 50 {
		t.Errorf("only %d problems had capacities", shared)
	}
}

// The longer of two times drawn evenly from 8 to 12 is below 8 + 4 sqrt(q) with probability q.
func TestJitterQuantiles(t *testing.T) {
	runs, err := Jitter(on("2", 10, 10), []Slot{{0, 0, 10}, {1, 0, 10}}, Noise{Spread: 0.2, Runs: 4000})
	for _, q := range []float64{0.5, 0.95} {
		if err != nil || math.Abs(runs.Quantile(q)-(8+4*math.Sqrt(q))) > 0.05 {
			t.Errorf("quantile %v is %v: %v", q, runs.Quantile(q), err)
		}
	}
}

func TestCriticalPath(t *testing.T) {
	p := on("2", 2, 8, 6, 2).joined(Edge{0, 1, 0}, Edge{0, 2, 99}, Edge{1, 3, 0}, Edge{2, 3, 0})
	p.Platform.Processors[1].Speed, p.Tasks[2].Allowed = 2, []int{0}
	if path, end, err := CriticalPath(p); end != 8 || !slices.Equal(path, []Step{{0, 1}, {2, 6}, {3, 1}}) {
		t.Errorf("%v ends at %v: %v", path, end, err)
	}
}

func TestJitterIgnoresTheSizeOfWhatIsNotUsed(t *testing.T) {
	p := on("2", 0.001, 0.002).joined(Edge{0, 1, 1e18})
	p.Platform.Processors[1].Speed = 1e-20
	runs, err := Jitter(p, []Slot{{0, 0, 0.001}, {0, 0.001, 0.003}}, Noise{Runs: 1})
	if err != nil || math.Abs(runs[0]-0.003) > 1e-12 {
		t.Errorf("%v, want 0.003: %v", runs, err)
	}
}
