package schedule

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

var tinyProblems = flag.Uint64("problems", 1200, "how many tiny problems every method solves against brute force")

func TestEveryMethodAgreesWithBruteForce(t *testing.T) {
	statuses := map[solve.Status]int{}
	for seed := range *tinyProblems {
		r := rng.New(seed, 0)
		p := randomProblem(&r, 1+r.IntN(7), 1+r.IntN(3))
		// Where no grid holds the numbers, an answer may fall short of the optimum, but its claims must hold.
		extreme := r.Chance(0.3)
		if extreme {
			distort(&r, p)
		}
		compareWithBruteForce(t, p, seed, !extreme, statuses)
	}
	t.Logf("%d problems: %v", *tinyProblems, statuses)
	if len(statuses) < 3 {
		t.Errorf("the problems are too alike: %v", statuses)
	}
}

func TestPinsAgreeWithBruteForce(t *testing.T) {
	defer func(usual int) { maxSplitTimes = usual }(maxSplitTimes)
	maxSplitTimes = 0
	const processors = 7
	pinned := uint64(0)
	for seed := range *tinyProblems / 4 {
		r := rng.New(seed, 9)
		p := randomProblem(&r, 5, processors)
		for v := range p.Tasks[1:] {
			p.Tasks[v].Allowed = []int{r.IntN(processors), r.IntN(processors), r.IntN(processors)}
		}
		in, _ := prepare(p)
		if m, err := in.compile(); err == nil && m.Pinned() {
			pinned++
			compareWithBruteForce(t, p, seed, false, map[solve.Status]int{})
		}
	}
	if pinned < *tinyProblems/40 {
		t.Errorf("only %d problems had pins", pinned)
	}
}

func compareWithBruteForce(t *testing.T, p *Problem, seed uint64, mustFind bool, statuses map[solve.Status]int) {
	t.Helper()
	in, err := prepare(p)
	if err != nil {
		t.Fatal(err)
	}
	optimum := bruteForce(in)
	naive, _ := Naive(p)
	for _, algorithm := range Algorithms() {
		options := solve.Options{Algorithm: algorithm.Name, Seed: seed, Threads: 1}
		switch {
		case algorithm.Budget == solve.SpendsEvaluations:
			options.Evaluations = 40
		case !mustFind:
			options.Effort = 0.1
		case algorithm.Name == "exact":
			options.Effort = 10
		}
		result, err := SolveFrom(t.Context(), p, [][]Slot{nil, naive}[seed%2], options)
		if _, refused := errors.AsType[*solve.InputError](err); refused && (algorithm.Parameters != nil || algorithm.Name == "exact" && !mustFind) {
			continue // the policy has no capacities or broken networks, and proofs take no rounded amounts or pins
		}
		if err == nil {
			statuses[result.Status]++
			err = judgeResult(p, result, optimum, mustFind && algorithm.Budget == solve.SpendsWork)
		}
		if err != nil {
			t.Errorf("seed %d, %s: %v; the optimum is %v, and the result %+v", seed, algorithm.Name, err, optimum, result)
		}
	}
}

func judgeResult(p *Problem, result *Result, optimum float64, mustFind bool) error {
	if math.IsInf(optimum, 1) != (result.Status == solve.Infeasible) {
		return errors.New("a false status")
	} else if result.Status == solve.Infeasible {
		return nil
	}
	switch makespan, invalid := Check(p, result.Slots); {
	case invalid != nil || makespan != result.Objective:
		return fmt.Errorf("Check gives %v: %w", makespan, invalid)
	case !notAfter(result.Bound, optimum) || !notAfter(optimum, makespan):
		return errors.New("a false bound or makespan")
	case result.Status == solve.Optimal && solve.Gap(makespan, optimum) > 2*solve.Tolerance:
		return errors.New("a false proof")
	case mustFind && !notAfter(makespan, optimum):
		return errors.New("not the optimum")
	case mustFind && result.Algorithm == "exact" && result.Status != solve.Optimal:
		return errors.New("no proof")
	}
	return nil
}

// bruteForce tries every order of starts and every processor, in the user's
// numbers. It returns +Inf if there is no schedule.
func bruteForce(in *instance) float64 {
	b := brute{instance: in, slots: make([]Slot, len(in.Tasks)), placed: make([]bool, len(in.Tasks)), best: math.Inf(1)}
	b.extend(len(in.Tasks), 0, 0)
	return b.best
}

type brute struct {
	*instance
	slots  []Slot
	placed []bool
	best   float64
}

func (b *brute) extend(left int, lastStart, makespan float64) {
	if makespan >= b.best {
		return
	}
	if left == 0 {
		b.best = makespan
	}
	for v := range b.Tasks {
		if b.placed[v] || slices.ContainsFunc(b.inputs.Of(int32(v)), func(i input) bool { return !b.placed[i.from] }) {
			continue
		}
		for q := range b.Platform.Processors {
			if start := b.earliest(v, q, lastStart); !math.IsInf(start, 1) {
				b.slots[v], b.placed[v] = Slot{q, start, start + b.time(&b.Tasks[v], q)}, true
				b.extend(left-1, start, max(makespan, b.slots[v].End))
				b.placed[v] = false
			}
		}
	}
}

// earliest looks only at the moment of the start, since no placed task starts later.
func (b *brute) earliest(v, q int, lastStart float64) float64 {
	task := &b.Tasks[v]
	if task.Allowed != nil && !slices.Contains(task.Allowed, q) {
		return math.Inf(1)
	}
	start := max(lastStart, task.Release)
	for _, input := range b.inputs.Of(int32(v)) {
		start = max(start, b.slots[input.from].End+b.delay(input.volume, b.slots[input.from].Processor, q))
	}
	for b.time(task, q) > 0 && !math.IsInf(start, 1) {
		running, nextEnd := []int{v}, math.Inf(1)
		for u, slot := range b.slots {
			if b.placed[u] && slot.Processor == q && slot.End > start {
				running, nextEnd = append(running, u), min(nextEnd, slot.End)
			}
		}
		if b.fitTogether(running, b.Platform.Processors[q].Capacity) {
			break
		}
		start = nextEnd
	}
	return start
}

func (b *brute) fitTogether(tasks []int, capacity platform.Resources) bool {
	if capacity == nil {
		return len(tasks) == 1
	}
	for _, resource := range b.resources {
		held := 0.0
		for _, v := range tasks {
			held += b.Tasks[v].Holds(resource, capacity)
		}
		if held > capacity[resource]+1e-9 {
			return false
		}
	}
	return true
}
