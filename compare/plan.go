package compare

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/placespan/placespan/solve"
)

// maxRuns limits the runs of a comparison, all of which a report holds in memory.
const maxRuns = 1_000_000

// Plan is a valid comparison, tied to the store of its runs.
type Plan struct {
	comparison Comparison
	store      Store
	baseline   int
	// cells holds the methods of the first problem, then those of the second, and so on.
	cells []cell
}

// cell is one method on one problem.
type cell struct {
	problem *Problem
	method  *Method
	budget  Budget
	// key stands for all that decides the cell's runs, but for the seed.
	key string
}

// New validates all of a comparison, and runs nothing. The error is a [*solve.InputError].
func New(c Comparison, store Store) (*Plan, error) {
	switch cells := len(c.Problems) * len(c.Methods); {
	case cells == 0:
		return nil, solve.Inputf("there is nothing to compare; give at least one problem and one method")
	case c.Runs < 1 || c.Runs > maxRuns/cells:
		return nil, solve.Inputf("runs is %d; give a number from 1 to %d, for at most %d runs in all", c.Runs, maxRuns/cells, maxRuns)
	case c.Budget.Time < 0:
		return nil, solve.Inputf("the time is %v; give a positive one", c.Budget.Time)
	}
	if err := c.Budget.options().Validate(); err != nil {
		return nil, err
	}
	baseline, err := findBaseline(c.Methods, c.Baseline)
	if err != nil {
		return nil, err
	}
	plan := &Plan{comparison: c, store: store, baseline: baseline}
	for i := range c.Problems {
		if err := plan.add(&c.Problems[i]); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (p *Plan) add(problem *Problem) error {
	if err := problem.Problem.Validate(); err != nil {
		return problem.fault(err)
	}
	hash := problem.Problem.Hash()
	for i := range p.comparison.Methods {
		method := &p.comparison.Methods[i]
		budget, err := method.budgetOn(problem.Problem, p.comparison.Budget)
		if err != nil {
			return problem.fault(err)
		}
		key := digest(hash, method.identity(), fmt.Sprint(int64(budget.Time), budget.Evaluations, budget.Effort))
		p.cells = append(p.cells, cell{problem, method, budget, key})
	}
	return nil
}

// fault names the problem in an input error that names no file.
func (p *Problem) fault(err error) error {
	fault, ok := errors.AsType[*solve.InputError](err)
	if !ok {
		return err
	}
	named := *fault
	named.File = cmp.Or(fault.File, p.Name)
	return &named
}

func digest(parts ...string) string {
	const keyBytes = 16
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:keyBytes])
}

// Len returns the number of runs, done or not.
func (p *Plan) Len() int { return len(p.cells) * p.comparison.Runs }

// at returns the cell and the seed of a run.
func (p *Plan) at(run int) (*cell, uint64) {
	return &p.cells[run/p.comparison.Runs], uint64(run%p.comparison.Runs) + 1
}

// ID is the same for plans that have the same runs, in whatever order.
func (p *Plan) ID() string {
	keys := []string{fmt.Sprint(p.comparison.Runs)}
	for _, c := range p.cells {
		keys = append(keys, c.key)
	}
	slices.Sort(keys)
	return digest(keys...)
}

// Has reports whether the store holds a run. Runs are numbered from 0 up to [Plan.Len].
func (p *Plan) Has(run int) (bool, error) {
	c, seed := p.at(run)
	stored, err := p.store.load(c.key, seed)
	return stored != nil, err
}

// missing returns, in order, the runs of a shard that the store lacks. It reads no others.
func (p *Plan) missing(shard Shard) ([]int, error) {
	var missing []int
	count := max(shard.Count, 1)
	for run := range p.Len() {
		if run%count != shard.Index%count {
			continue
		}
		if stored, err := p.Has(run); err != nil {
			return nil, err
		} else if !stored {
			missing = append(missing, run)
		}
	}
	return missing, nil
}

// Merge copies into the plan's store those of its missing runs that another store holds.
func (p *Plan) Merge(from Store) error {
	if err := from.exists(); err != nil {
		return err
	}
	missing, err := p.missing(Shard{})
	if err != nil {
		return err
	}
	for _, run := range missing {
		c, seed := p.at(run)
		stored, err := from.load(c.key, seed)
		if stored != nil {
			err = p.store.save(c.key, stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
