package soft

import (
	"math"

	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// coarse is the cells of a typical task while annealing. Finer ones only slow the tasks down.
	coarse = 4
	// Temperatures are in units of typical duration x sqrt(edges / tasks).
	hottest, coldest = 0.4, 0.1
	// hardening is how many times dearer overlap gets as the search cools.
	hardening = 1.5
	// pricing is how fast a crowded column of the grid gets dearer, against the cost of overlap.
	pricing = 0.02
	// coolingShare is the part of a run that anneals. The rest breaks out.
	coolingShare = 0.8
)

// annealer is the state that only annealing has.
type annealer struct {
	// overlap is the cost of two tasks in one cell.
	overlap model.Time
	// prices has that of each column of the grid, and dues their running sum.
	prices []float64
	dues   []model.Time
	moved  []int32
}

// Anneal aims at a makespan from a random start, until the job has used the given
// fraction of its allowance. It returns the valid schedule nearest to where it got.
func (s *Search) Anneal(job *search.Job, horizon model.Time, until float64) *model.Schedule {
	const movesBetweenPrices = 1024
	m := s.model
	s.rand = &job.Rand
	s.scatter(horizon)
	density := math.Sqrt(max(1, float64(m.Edges())/float64(m.Tasks)))
	from, overlap := job.Fraction(), s.pitch*density
	for span := float64((until - from) * coolingShare); job.Spend(s.work) && job.Fraction() < from+span; {
		s.work = 0
		cooled := (job.Fraction() - from) / span
		temperature := s.typical * density * portable.Geometric(hottest, coldest, cooled)
		s.overlap = model.Time(overlap * portable.Pow(hardening, cooled*cooled))
		s.reprice(overlap * pricing)
		for range movesBetweenPrices {
			s.propose(model.Time(temperature * s.rand.Exponential()))
		}
	}
	s.breakOut(job, until)
	return s.settle()
}

func (s *Search) scatter(horizon model.Time) {
	s.layOut(horizon, coarse, func(v int32) (int32, model.Time) {
		return s.model.RandomProcessor(v, s.rand), (s.windows.Head[v] + horizon - s.windows.Tail[v] - s.model.Shortest[v]) / 2
	})
}

// reprice makes the columns that hold more than their share dearer. Without
// that, tasks bunch in the middle, where their edges are easiest to keep.
func (s *Search) reprice(step float64) {
	total := int32(0)
	for _, count := range s.crowd {
		total += count
	}
	share := float64(total) / float64(s.cells)
	for column := range s.prices {
		count := int32(0)
		for cell := column; cell < len(s.crowd); cell += int(s.cells) {
			count += s.crowd[cell]
		}
		s.prices[column] += step * (float64(count) - share) / float64(s.model.Processors)
		s.dues[column+1] = s.dues[column] + model.Time(s.prices[column])
	}
	s.work += len(s.crowd)
}

// propose tries one random move, and makes it if it costs no more than the threshold.
func (s *Search) propose(threshold model.Time) {
	m, r := s.model, s.rand
	v := int32(r.IntN(m.Tasks))
	from := &s.spots[v]
	if s.work += 35; !m.Network.Uniform() && r.IntN(exchangeRarity*m.Tasks) == 0 {
		s.exchangeRows(from.processor, int32(r.IntN(m.Processors)), from.first, threshold)
		return
	}
	// Of eight moves, two shift, one changes processor, two do both, and three also swap with the task found there.
	kind, q, cell := r.IntN(8), from.processor, from.first
	if kind >= 2 {
		if q = int32(r.IntN(m.Processors)); m.Duration(v, q) == model.Never {
			return
		}
	}
	if kind != 2 {
		reach := 2 << r.IntN(min(kind*3, 2)+1)
		cell += int32(r.IntN(2*reach+1) - reach)
	}
	to := s.spotAt(v, q, cell)
	if kind >= 5 && to.end > to.first {
		if u := s.owner[q*s.cells+(to.first+to.end)/2]; u != v && s.spots[u].processor == q {
			s.trySwap(v, u, threshold)
			return
		}
	}
	limit := threshold + s.late[v] + s.rent(from, from.end-from.first) - s.rent(&to, shared(from, &to))
	if limit >= 0 && to != *from && s.lateness(v, &to, limit) <= limit {
		s.move(v, to)
	}
}

// trySwap gives two tasks each other's starts. An edge between them counts twice, which does no harm.
func (s *Search) trySwap(v, u int32, threshold model.Time) {
	oldV, oldU := &s.spots[v], &s.spots[u]
	if s.work += 25; s.model.Duration(u, oldV.processor) == model.Never {
		return
	}
	newV, newU := s.spotAt(v, oldU.processor, oldU.first), s.spotAt(u, oldV.processor, oldV.first)
	limit := threshold + s.late[v] + s.late[u] +
		s.rent(oldV, oldV.end-oldV.first) + s.rent(oldU, oldU.end-oldU.first+shared(oldU, oldV)) -
		s.rent(&newV, shared(&newV, oldV)+shared(&newV, oldU)) -
		s.rent(&newU, shared(&newU, oldV)+shared(&newU, oldU)-shared(&newU, &newV))
	if limit < 0 {
		return
	}
	keptV, keptU := *oldV, *oldU
	*oldV, *oldU = newV, newU
	if limit -= s.lateness(v, &newV, limit); limit >= 0 {
		limit -= s.lateness(u, &newU, limit)
	}
	if *oldV, *oldU = keptV, keptU; limit >= 0 {
		s.move(v, newV)
		s.move(u, newU)
	}
}

// exchangeRarity makes an exchange of rows, which moves many tasks, about as costly as all other moves.
const exchangeRarity = 2

// exchangeRows swaps two processors' tasks before a cell, after it or throughout.
// On an uneven network, parts of a schedule can form in the wrong places, and no single move frees them.
func (s *Search) exchangeRows(p, q, cell int32, threshold model.Time) {
	low, high := int32(0), s.cells
	switch s.rand.IntN(3) {
	case 0:
		low = cell
	case 1:
		high = cell
	}
	s.moved = s.moved[:0]
	for v := range s.spots {
		at := &s.spots[v]
		if (at.processor == p || at.processor == q) && p != q && low <= at.first && at.first <= high &&
			s.model.Duration(int32(v), p+q-at.processor) < model.Never {
			s.moved = append(s.moved, int32(v))
		}
	}
	s.work += len(s.spots)
	exchange := func() (change model.Time) {
		for _, v := range s.moved {
			change += s.move(v, s.spotAt(v, p+q-s.spots[v].processor, s.spots[v].first))
		}
		return change
	}
	if exchange() > threshold {
		exchange()
	}
}
