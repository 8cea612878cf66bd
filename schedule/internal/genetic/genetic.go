// Package genetic holds the two parallel genetic algorithms that the classifier
// scheduler's paper measures itself against: the island and the diffusion model.
// An individual is an allocation, and its fitness the makespan under that
// paper's priority policy.
package genetic

import (
	"cmp"

	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/policy"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// operators holds the parameters that both models share.
type operators struct {
	tournament          int
	crossover, mutation float64
}

func readOperators(p *method.Params) operators {
	return operators{
		tournament: p.Int("tournament", 2, 1, 100, "individuals of which the best becomes a parent"),
		crossover:  p.Chance("crossover", 0.9, "chance that a child has two parents, joined at one cut"),
		mutation:   p.Float("mutation", 1, 0, solve.MaxItems, "tasks of a child that get a random processor, on average"),
	}
}

type individual struct {
	where []int32
	// makespan is model.Never until the individual is evaluated.
	makespan model.Time
}

func (i *individual) set(other *individual) {
	copy(i.where, other.where)
	i.makespan = other.makespan
}

func byMakespan(a, b individual) int { return cmp.Compare(a.makespan, b.makespan) }

// world is two generations of all individuals, and a breeder for each part that runs in parallel.
type world struct {
	*search.Search
	current, next []individual
	breeders      []*breeder
}

// maxGenes keeps the two generations within 2 GiB.
const maxGenes = 1 << 28

// newWorld draws the individuals at random, but for one that follows the search's start.
func newWorld(s *search.Search, o operators, individuals, parts int) (*world, error) {
	m := s.Model
	p, err := policy.New(m)
	if err != nil {
		return nil, err
	}
	if individuals*m.Tasks > maxGenes {
		return nil, solve.Inputf("%d individuals of %d tasks are past the limit of %d genes; use fewer", individuals, m.Tasks, maxGenes)
	}
	s.RaiseCheaply()
	w, rand, start := &world{Search: s}, s.Run.Rand(), s.Allocation()
	for range individuals {
		w.current = append(w.current, individual{make([]int32, m.Tasks), model.Never})
		w.next = append(w.next, individual{make([]int32, m.Tasks), model.Never})
		m.Allocate(w.current[len(w.current)-1].where, start, &rand)
		start = nil
	}
	for range parts {
		w.breeders = append(w.breeders, &breeder{operators: o, model: m, evaluator: p.NewEvaluator(), timing: policy.NewTiming(m), record: model.Never})
	}
	s.Batch(1, 1, func(_ int, job *search.Job) {
		job.Evaluate(w.breeders[0].evaluator.Work) // the first is timed whatever the budget
		w.breeders[0].time(job, &w.current[0])
	})
	w.inParallel(func(part int, b *breeder, job *search.Job) {
		for i := max(1, part*individuals/parts); i < (part+1)*individuals/parts; i++ {
			b.evaluate(job, &w.current[i])
		}
	})
	return w, nil
}

func (w *world) inParallel(do func(part int, b *breeder, job *search.Job)) {
	w.Batch(len(w.breeders), 1, func(part int, job *search.Job) { do(part, w.breeders[part], job) })
}

// breeder makes and evaluates children on one goroutine.
type breeder struct {
	operators
	model     *model.Model
	evaluator *policy.Evaluator
	timing    *policy.Timing
	// record is the shortest makespan that this breeder has seen.
	record model.Time
}

// evaluate times an individual, and reports whether the budget allowed that.
func (b *breeder) evaluate(job *search.Job, i *individual) bool {
	allowed := job.Evaluate(b.evaluator.Work + 2*len(i.where))
	if allowed {
		b.time(job, i)
	}
	return allowed
}

func (b *breeder) time(job *search.Job, i *individual) {
	b.evaluator.Time(i.where, b.timing)
	if i.makespan = b.timing.Makespan; i.makespan < b.record {
		b.record = i.makespan
		job.Record(b.model.Forward, i.where, b.timing.Finish, i.makespan)
	}
}

// parent holds a tournament among some of the individuals, given by index.
func (b *breeder) parent(r *rng.Rand, individuals []individual, among []int) *individual {
	best := &individuals[among[r.IntN(len(among))]]
	for range b.tournament - 1 {
		if other := &individuals[among[r.IntN(len(among))]]; other.makespan < best.makespan {
			best = other
		}
	}
	return best
}

// breed makes and evaluates a child of two tournament winners, and reports whether the budget allowed that.
func (b *breeder) breed(job *search.Job, child *individual, individuals []individual, among []int) bool {
	r, tasks := &job.Rand, len(child.where)
	cut := tasks
	if r.Chance(b.crossover) {
		cut = 1 + r.IntN(tasks-1)
	}
	copy(child.where, b.parent(r, individuals, among).where[:cut])
	copy(child.where[cut:], b.parent(r, individuals, among).where[cut:])
	chance := b.mutation / float64(tasks)
	for v := range child.where {
		if r.Chance(chance) {
			child.where[v] = b.model.RandomProcessor(int32(v), r)
		}
	}
	child.makespan = model.Never
	return b.evaluate(job, child)
}
