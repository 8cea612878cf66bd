package schedule

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/rules"
	"github.com/placespan/placespan/solve"
)

func timed(times [][]float64, edges ...Edge) *Problem {
	p := on("3", make([]float64, len(times))...).joined(edges...)
	for v := range times {
		p.Tasks[v].Time = times[v]
	}
	return p
}

// The examples of Topcuoglu, Hariri and Wu, and of Arabnejad and Barbosa.
func TestPublishedExamples(t *testing.T) {
	ofHEFT := timed([][]float64{
		{14, 16, 9}, {13, 19, 18}, {11, 13, 19}, {13, 8, 17}, {12, 13, 10}, {13, 16, 9}, {7, 15, 11}, {5, 11, 14}, {18, 12, 20}, {21, 7, 16},
	}, []Edge{
		{0, 1, 18}, {0, 2, 12}, {0, 3, 9}, {0, 4, 11}, {0, 5, 14}, {1, 7, 19}, {1, 8, 16}, {2, 6, 23},
		{3, 7, 27}, {3, 8, 23}, {4, 8, 13}, {5, 7, 15}, {6, 9, 17}, {7, 9, 11}, {8, 9, 13},
	}...)
	ofPEFT := timed([][]float64{
		{22, 21, 36}, {22, 18, 18}, {32, 27, 43}, {7, 10, 4}, {29, 27, 35}, {26, 17, 24}, {14, 25, 30}, {29, 23, 36}, {15, 21, 8}, {13, 16, 33},
	}, []Edge{
		{0, 1, 17}, {0, 2, 31}, {0, 3, 29}, {0, 4, 13}, {0, 5, 7}, {1, 7, 3}, {1, 8, 30}, {2, 6, 16},
		{3, 7, 11}, {3, 8, 7}, {4, 8, 57}, {5, 7, 5}, {6, 9, 9}, {7, 9, 42}, {8, 9, 7},
	}...)
	for _, c := range []struct {
		problem   *Problem
		algorithm string
		want      float64
	}{{ofHEFT, "heft", 80}, {ofHEFT, "cpop", 86}, {ofHEFT, "dls", 91}, {ofPEFT, "peft", 122}, {ofPEFT, "heft", 133}} {
		if got := mustSolve(t, c.problem, solve.Options{Algorithm: c.algorithm}).Objective; got != c.want {
			t.Errorf("%s gives %v, want %v", c.algorithm, got, c.want)
		}
	}
}

func TestSimpleHeuristicsByHand(t *testing.T) {
	p := on("2", 2, 2, 2, 12)
	p.Platform.Processors[1].Speed = 2
	for algorithm, want := range map[string]float64{"minmin": 8, "maxmin": 6, "mct": 8, "olb": 14, "etf": 12} {
		if got := mustSolve(t, p, solve.Options{Algorithm: algorithm}).Objective; got != want {
			t.Errorf("%s gives %v, want %v", algorithm, got, want)
		}
	}
}

func TestEveryMethodIsValidOnAnyThreads(t *testing.T) {
	for seed := range uint64(150) {
		r := rng.New(seed, 3)
		p := randomProblem(&r, 1+r.IntN(25), 1+r.IntN(5))
		best := mustSolve(t, p, solve.Options{Effort: 0.01})
		for _, algorithm := range Algorithms() {
			if algorithm.Budget == solve.SpendsWork {
				continue
			}
			options := solve.Options{Algorithm: algorithm.Name, Seed: seed, Evaluations: int64(1 + r.IntN(300)), Threads: 1}
			one, err := Solve(t.Context(), p, options)
			if _, refused := errors.AsType[*solve.InputError](err); refused && algorithm.Parameters != nil {
				continue // the policy has no capacities or broken networks
			} else if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, algorithm.Name, err)
			}
			if one.Stats.Evaluations > options.Evaluations || !notAfter(best.Bound, one.Objective) || !notAfter(one.Bound, best.Objective) {
				t.Fatalf("seed %d, %+v: %+v against %+v", seed, options, one.Outcome, best.Outcome)
			}
			options.Threads = 4
			many := mustSolve(t, p, options)
			if one.Stats, many.Stats = (solve.Stats{}), (solve.Stats{}); !reflect.DeepEqual(one, many) {
				t.Fatalf("seed %d: one thread gave %+v, four gave %+v", seed, one.Outcome, many.Outcome)
			}
		}
	}
}

// gauss18 is Kwok and Ahmad's Gaussian elimination on two processors.
func gauss18() *Problem {
	p := on("2", 8, 4, 4, 4, 4, 4, 6, 3, 3, 3, 3, 4, 2, 2, 2, 2, 1, 1)
	for _, step := range [][2]int{{0, 6}, {6, 11}, {11, 15}, {15, 17}} {
		for to := step[0] + 1; to <= step[1]; to++ {
			p.Edges = append(p.Edges, Edge{step[0], to, 12})
		}
	}
	for _, pair := range [][2]int{{2, 6}, {2, 7}, {3, 8}, {4, 9}, {5, 10}, {8, 11}, {8, 12}, {9, 13}, {10, 14}, {13, 15}, {13, 16}, {14, 17}} {
		p.Edges = append(p.Edges, Edge{pair[0], pair[1], 8})
	}
	return p
}

func dispatched(t *testing.T, p *Problem, digits string) *Result {
	t.Helper()
	var allocation []int
	for _, digit := range digits {
		allocation = append(allocation, int(digit-'0'))
	}
	result, err := Dispatch(p, allocation)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPolicyOnThePapersAllocations(t *testing.T) {
	for digits, want := range map[string]float64{"010001010010100000": 44, "011111000110111101": 74, "010111000110111101": 68} {
		if got := dispatched(t, gauss18(), digits).Objective; got != want {
			t.Errorf("%s gives %v, want %v", digits, got, want)
		}
	}
}

// The first three steps of the paper's first experiment.
func TestClassifierStepByStep(t *testing.T) {
	rule := func(message rules.Message, action rules.Action) rules.Rule {
		return rules.Rule{Condition: rules.Condition{Care: 0x7f, Value: message}, Action: action, Strength: 300}
	}
	var steps []string
	_, _, err := Learn(t.Context(), gauss18(), Learning{
		Start: dispatched(t, gauss18(), "011111000110111101").Slots,
		Rules: []rules.Rule{rule(0b0100010, rules.ToPredecessor), rule(0b1011000, rules.DoNothing), rule(0b1110000, rules.ToMRTPredecessor)},
		Trace: func(s rules.Step) bool {
			steps = append(steps, fmt.Sprintf("%s %s %v %v %.2f", s.Message, s.Done, s.After, s.Reward, s.Rules[s.Winner].Strength))
			return len(steps) < 3
		},
	}, solve.Options{Evaluations: 50, Params: map[string]string{"variant": "paper"}})
	want := []string{"0100010 pred_rnd 74 1 268.03", "1011000 do_nothing 74 1 267.77", "1110000 pred_MRT 68 100 366.50"}
	if err != nil || !slices.Equal(steps, want) {
		t.Errorf("steps = %q, want %q: %v", steps, want, err)
	}
}

func TestClassifierReachesTheOptimum(t *testing.T) {
	reached := 0
	for seed := range uint64(100) {
		if mustSolve(t, gauss18(), solve.Options{Algorithm: Classifier, Seed: seed + 1, Evaluations: 20_000}).Objective == 44 {
			reached++
		}
	}
	if t.Logf("44 in %d of 100 runs", reached); reached < 95 {
		t.Error("want at least 95")
	}
}

func TestPolicyNeverIdles(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, 4)
		p := randomProblem(&r, 30, 3)
		result, err := Solve(t.Context(), p, solve.Options{Algorithm: Classifier, Evaluations: 1})
		if err != nil || result.Slots == nil {
			continue
		}
		in, _ := prepare(p)
		for v, slot := range result.Slots {
			busyUntil := p.Tasks[v].Release
			for _, input := range in.inputs.Of(int32(v)) {
				from := result.Slots[input.from]
				busyUntil = max(busyUntil, from.End+in.delay(input.volume, from.Processor, slot.Processor))
			}
			for !notAfter(slot.Start, busyUntil) {
				running := slices.IndexFunc(result.Slots, func(other Slot) bool {
					return other.Processor == slot.Processor && notAfter(other.Start, busyUntil) && busyUntil < other.End
				})
				if running < 0 {
					t.Fatalf("seed %d: task %d waits on an idle processor at %v", seed, v, busyUntil)
				}
				busyUntil = result.Slots[running].End
			}
		}
	}
}

// Allocations that do not grow with the evaluations show that the inner loops make none.
func BenchmarkEvaluations(b *testing.B) {
	for _, algorithm := range []string{Classifier, "island", "diffusion", "random"} {
		b.Run(algorithm, func(b *testing.B) {
			b.ReportAllocs()
			result := mustSolve(b, gauss18(), solve.Options{Algorithm: algorithm, Evaluations: int64(b.N), Threads: 1})
			b.ReportMetric(float64(result.Stats.Evaluations)/b.Elapsed().Seconds(), "evaluations/s")
			b.ReportMetric(float64(result.Stats.Work)/float64(b.N), "work/op")
		})
	}
}

// Each of these would take seconds on so wide a graph.
func TestWeighingMethodsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := on("16", slices.Repeat([]float64{1}, 32_000)...)
	for _, name := range []string{"etf", "dls", "minmin", "maxmin"} {
		if result, err := Solve(ctx, p, solve.Options{Algorithm: name}); err != nil || result.Objective != 2000 {
			t.Errorf("%s does not end at 2000: %v", name, err)
		}
	}
}
