package compare

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/placespan/placespan/solve"
)

// Shard is one of Count shares of a plan's runs. Index counts modulo Count, so
// shards may be numbered from 0 or from 1. The zero value is all the runs.
type Shard struct{ Index, Count int }

// RunOptions says which runs this process does, and how.
type RunOptions struct {
	Shard Shard
	// Jobs limits the runs at once. They never outnumber the cores, which is also the default.
	Jobs int
	// Progress is told how many of the missing runs are done: at the start, and
	// as each is stored. Calls come one at a time.
	Progress func(done, total int)
}

// Run does the missing runs, and stores each as it ends. If ctx is cancelled it
// drops the runs under way, and returns the cause.
func (p *Plan) Run(ctx context.Context, options RunOptions) error {
	if shard := options.Shard; shard.Index < 0 || shard.Index > shard.Count {
		return solve.Inputf("the shard is %d of %d; give an index from 0 to the count", shard.Index, shard.Count)
	}
	queue, err := p.missing(options.Shard)
	if err != nil {
		return err
	}
	// A store that has all its runs may be read-only, and a shard that has none still leaves one to merge.
	if len(queue) > 0 || p.store.exists() != nil {
		if err := p.store.create(); err != nil {
			return err
		}
	}
	// Seed by seed, so that a comparison cut short has something of every cell.
	slices.SortStableFunc(queue, func(a, b int) int { return a%p.comparison.Runs - b%p.comparison.Runs })
	pending := make(chan int, len(queue))
	for _, run := range queue {
		pending <- run
	}
	close(pending)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	advance := counter(len(queue), options.Progress)
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for range min(cmp.Or(max(options.Jobs, 0), cores), cores) {
		workers.Go(func() {
			for run := range pending {
				if err := p.complete(ctx, run); err != nil {
					stop(err)
					return
				}
				advance()
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func counter(total int, progress func(done, total int)) (advance func()) {
	if progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	progress(done, total)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, total)
	}
}

// complete does one run, unless another process has done it in the meantime.
func (p *Plan) complete(ctx context.Context, index int) error {
	if stored, err := p.Has(index); err != nil || stored || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	c, seed := p.at(index)
	run, err := c.measure(ctx, seed)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%s on %s with seed %d: %w", c.method.label(), c.problem.Name, seed, err)
	}
	return p.store.save(c.key, run)
}
