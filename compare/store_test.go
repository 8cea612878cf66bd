package compare

import (
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

func TestShardsAtOnceDoEachRunOnce(t *testing.T) {
	for _, first := range []int{0, 1} {
		var calls atomic.Int64
		c, store := naive(func(uint64, *format.Result) { calls.Add(1) }), Store(t.TempDir())
		c.Runs = 10
		const count = 3
		var shards sync.WaitGroup
		for i := range count {
			shards.Go(func() {
				if err := must(New(c, store)).Run(t.Context(), RunOptions{Shard: Shard{first + i, count}}); err != nil {
					t.Error(err)
				}
			})
		}
		shards.Wait()
		if report := must(must(New(c, store)).Report()); report.Missing != 0 || calls.Load() != 10 {
			t.Errorf("shards from %d made %d runs and left %d missing", first, calls.Load(), report.Missing)
		}
	}
}

func TestShardOutOfRangeIsRefused(t *testing.T) {
	plan := must(New(naive(func(uint64, *format.Result) {}), Store(t.TempDir())))
	for _, shard := range []Shard{{-1, 2}, {3, 2}, {1, 0}, {0, -1}} {
		if _, refused := errors.AsType[*solve.InputError](plan.Run(t.Context(), RunOptions{Shard: shard})); !refused {
			t.Errorf("shard %v is not refused", shard)
		}
	}
}

// Whatever a store holds for one run, the others count, and every form of the report is written.
func FuzzStoredRun(f *testing.F) {
	for _, seed := range []string{
		``, `{"seed":1,"objec`, `{"seed":2}`, `{"seed":1,"objective":null,"penalized":4,"reason":"none"}`,
		`{"seed":1,"objective":-1.7e308,"bound":1.7e308,"seconds":-1,"curve":[{"seconds":1,"best":0}]}`,
	} {
		f.Add([]byte(seed))
	}
	c := naive(func(uint64, *format.Result) {})
	c.Methods = append(c.Methods, Method{Algorithm: "heft"})
	plan := must(New(c, Store(f.TempDir())))
	if err := plan.Run(f.Context(), RunOptions{}); err != nil {
		f.Fatal(err)
	}
	path := plan.store.path(plan.cells[1].key, 1)
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		report := must(plan.Report())
		err := report.WriteCurves(io.Discard)
		for _, form := range []string{"text", "md", "csv", "json"} {
			err = errors.Join(err, report.Write(io.Discard, form, Layout{}), report.Write(io.Discard, form, Layout{Compact: true, Penalized: true}))
		}
		if err != nil || report.Missing > 1 {
			t.Errorf("%d runs are missing, and writing gave %v", report.Missing, err)
		}
	})
}
