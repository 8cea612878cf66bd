package compare

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func release(on string) []Problem {
	return []Problem{{Name: "release", Problem: must(format.ReadFile("../examples/release.dot", format.Input{On: on}))}}
}

// naive is a comparison of one method, which calls hook and then gives a valid answer that hook may spoil.
func naive(hook func(seed uint64, answer *format.Result)) Comparison {
	return Comparison{Problems: release("3"), Runs: 4, Methods: []Method{{
		Algorithm: "naive",
		Solve: func(_ context.Context, p *format.Problem, options solve.Options) (*format.Result, error) {
			slots, _ := schedule.Naive(p.Schedule)
			answer := &format.Result{Slots: slots, Outcome: solve.Outcome{Status: solve.Optimal, Objective: 1, Bound: 1}}
			hook(options.Seed, answer)
			return answer, nil
		},
	}}}
}

func TestOnlyWhatChangedRunsAgain(t *testing.T) {
	var calls atomic.Int64
	c, store := naive(func(uint64, *format.Result) { calls.Add(1) }), Store(t.TempDir())
	for _, step := range []struct {
		name   string
		change func()
		want   int64
	}{
		{"first", func() {}, 4},
		{"labels", func() { c.Problems[0].Name, c.Methods[0].Label = "x", "y" }, 0},
		{"seeds", func() { c.Runs = 5 }, 1},
		{"torn file", func() { _ = os.Truncate(store.path(must(New(c, store)).cells[0].key, 2), 20) }, 1},
		{"methods", func() { c.Methods = append(c.Methods, Method{Algorithm: "heft"}) }, 0},
		{"platform", func() { c.Problems = release("2") }, 5},
		{"budget", func() { c.Budget.Effort = 2 }, 5},
		{"parameter", func() { c.Methods[0].Params = map[string]string{"a": "b"} }, 5},
		{"version", func() { c.Methods[0].Version = "2" }, 5},
	} {
		step.change()
		err := must(New(c, store)).Run(t.Context(), RunOptions{})
		if got := calls.Swap(0); err != nil || got != step.want {
			t.Errorf("%s: %d runs and %v, want %d", step.name, got, err, step.want)
		}
	}
}

func TestInterruptedRunIsNotStored(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan := must(New(naive(func(seed uint64, _ *format.Result) {
		if seed == 3 {
			cancel()
		}
	}), Store(t.TempDir())))
	err := plan.Run(ctx, RunOptions{Jobs: 1})
	if missing := must(plan.missing(Shard{})); !errors.Is(err, context.Canceled) || len(missing) != 2 || missing[0] != 2 {
		t.Errorf("runs %v are missing after %v", missing, err)
	}
}

func TestClaimsAreChecked(t *testing.T) {
	c := naive(func(seed uint64, answer *format.Result) {
		if seed == 1 {
			clear(answer.Slots)
		}
	})
	plan := must(New(c, Store(t.TempDir())))
	err := plan.Run(t.Context(), RunOptions{})
	slots, _ := schedule.Naive(c.Problems[0].Problem.Schedule)
	want := must(schedule.Check(c.Problems[0].Problem.Schedule, slots))
	if p := must(plan.Report()).Problems[0]; err != nil || p.Bound != nil || p.Samples[0].Valid != 3 || *p.Samples[0].Mean != want {
		t.Errorf("the report is %+v after %v, want 3 valid runs of %v and no bound", p, err, want)
	}
}

func TestPanicIsAnError(t *testing.T) {
	plan := must(New(naive(func(uint64, *format.Result) { panic("out of cheese") }), Store(t.TempDir())))
	if err := plan.Run(t.Context(), RunOptions{}); err == nil || !strings.Contains(err.Error(), "out of cheese") {
		t.Errorf("the error is %v", err)
	}
}

func TestPenalizedMeanIsKeptApart(t *testing.T) {
	s := newSample("m", []Run{{Objective: new(10.0)}, {Penalized: 4}})
	if *s.Mean != 10 || *s.Best != 10 || s.meanText(Layout{}) != "10" || s.meanText(Layout{Penalized: true}) != "7†" {
		t.Errorf("the sample is %+v", s)
	}
}

func TestNamesStayText(t *testing.T) {
	c := naive(func(uint64, *format.Result) {})
	c.Problems[0].Name = "=1|<b>\x1b"
	report := must(must(New(c, Store(t.TempDir()))).Report())
	for form, want := range map[string]string{"text": `=1|<b>\x1b`, "md": `=1\|\<b\>\\x1b`, "csv": "\n'=1|<b>"} {
		for _, layout := range []Layout{{}, {Compact: true}} {
			var out strings.Builder
			if err := report.Write(&out, form, layout); err != nil || !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %s: %v\n%s", form, want, err, &out)
			}
		}
	}
}
