package soft

import (
	"math"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// lightest is the weight of an edge or a cell that has not been raised.
	lightest = 4
	// After raisesPerFading x tasks raises, weights lose a quarter of what they have gained.
	raisesPerFading = 5
	// A squeeze draws the cells of a typical task from this range.
	finest, coarsest = 24, 8
)

// Squeeze presses a schedule into a shorter horizon, and works on the violations
// that this makes until the job has used the given fraction of its allowance. It
// returns the valid schedule nearest to where it got.
func (s *Search) Squeeze(job *search.Job, start *model.Schedule, horizon model.Time, until float64) *model.Schedule {
	s.rand = &job.Rand
	ratio := float64(horizon) / float64(start.Makespan)
	s.layOut(horizon, float64(coarsest+s.rand.IntN(finest-coarsest)), func(v int32) (int32, model.Time) {
		return start.Where[v], model.Time(float64(start.Start[v]) * ratio)
	})
	s.breakOut(job, until)
	return s.settle()
}

// weights is the state of the breakout method (Morris): violations that keep a
// task from moving grow dearer, until some move pays.
type weights struct {
	// in and out number the edges, in step with the model's arcs.
	in, out      graph.Lists[int32]
	edges, cells []int32
	raises       int
	// A task moves by up to radius cells. An edge pays fare for each cell of lateness, up to steepest of them.
	radius, fare, steepest int32
	// costs is that of the task in hand at each start near its own.
	costs []int32
}

func newWeights(m *model.Model) *weights {
	w := &weights{in: graph.NewLists[int32](m.Tasks, m.Edges()), out: m.OutEdges(), edges: make([]int32, m.Edges())}
	for v := range int32(m.Tasks) {
		for range m.Forward.In.Of(v) {
			w.in.Append(int32(len(w.in.Items())))
		}
		w.in.Close()
	}
	return w
}

// breakOut moves one violating task after another to its cheapest spot, until
// none is left or the job has used the given fraction of its allowance.
func (s *Search) breakOut(job *search.Job, until float64) {
	w, tasks, perTask := s.weights, int32(s.model.Tasks), s.length(model.Time(s.typical))
	w.radius, w.fare, w.steepest = max(8, 3*perTask/2), int32(1+s.rand.IntN(2)), max(2, 2*perTask/5)
	w.cells, w.costs = make([]int32, len(s.crowd)), make([]int32, 2*w.radius+1)
	clear(w.edges)
	for job.Spend(s.work) && job.Fraction() < until {
		v, looks := int32(s.rand.IntN(int(tasks))), int32(0)
		for ; looks < 8*tasks && !s.violates(v); looks++ {
			v = int32(s.rand.IntN(int(tasks)))
		}
		if s.work = 8 * int(looks); looks == 8*tasks {
			return
		}
		if to, found := s.cheaperSpot(v); found {
			s.move(v, to)
		} else {
			s.raise(v)
		}
	}
}

func (s *Search) violates(v int32) bool {
	for _, tasks := range s.row(&s.spots[v], s.crowd) {
		if tasks > 1 {
			return true
		}
	}
	return s.late[v] > 0
}

// cheaperSpot returns the cheapest other spot near task v's, if it is no dearer. Ties are broken at random.
func (s *Search) cheaperSpot(v int32) (to spot, found bool) {
	from := s.spots[v]
	s.cover(v, -1)
	least, ties, chosen, cell := int32(math.MaxInt32), 0, from.processor, from.first
	processors := int32(s.model.Processors)
	for i := range processors {
		q := from.processor + i
		if q >= processors {
			q -= processors
		}
		first, costs := s.price(v, q, from.first, least)
		if own := from.first - first; i == 0 && 0 <= own && int(own) < len(costs) {
			least, costs[own] = costs[own], math.MaxInt32
		}
		for offset, cost := range costs {
			if cost > least {
				continue
			}
			if cost < least {
				least, ties = cost, 0
			}
			if ties++; s.rand.IntN(ties) == 0 {
				chosen, cell = q, first+int32(offset)
			}
		}
	}
	s.cover(v, 1)
	return s.spotAt(v, chosen, cell), ties > 0
}

// price returns the weighted violations of task v on processor q, for each start near a cell
// from the one that it returns. It returns no costs if it finds that all are above limit.
func (s *Search) price(v, q, near, limit int32) (first int32, costs []int32) {
	m, w := s.model, s.weights
	duration := m.Duration(v, q)
	if duration == model.Never {
		return 0, nil
	}
	length := s.length(duration)
	last := max(0, min(near+w.radius, s.reach[v].end-length))
	first = min(last, max(near-w.radius, s.reach[v].first))
	costs = w.costs[:last-first+1]
	crowd, weights := s.crowd[q*s.cells:][first:last+length], w.cells[q*s.cells:][first:last+length]
	sum := int32(0)
	for k := range length {
		sum += crowd[k] * (lightest + weights[k])
	}
	costs[0] = sum
	for k, end := 0, int(length); end < len(crowd); k, end = k+1, end+1 {
		sum += crowd[end]*(lightest+weights[end]) - crowd[k]*(lightest+weights[k])
		costs[k+1] = sum
	}
	s.work += 30 + 4*len(costs)

	links, edges := m.Forward.Into(q), w.in.Of(v)
	for i, arc := range m.Forward.In.Of(v) {
		from := &s.spots[arc.Task]
		if late := s.cellAt(from.finish+arc.Delay(links[from.processor])) - first; late > 0 {
			if limit -= s.charge(costs, 0, 1, edges[i], late); limit < 0 {
				return 0, nil
			}
		}
		s.work += 4
	}
	links, edges = m.Backward.Into(q), w.out.Of(v)
	for i, arc := range m.Forward.Out.Of(v) {
		to := &s.spots[arc.Task]
		if late := last - s.cellAt(to.start-arc.Delay(links[to.processor])-duration); late > 0 {
			if limit -= s.charge(costs, len(costs)-1, -1, edges[i], late); limit < 0 {
				return 0, nil
			}
		}
		s.work += 4
	}
	return first, costs
}

// charge adds the cost of an edge that is so many cells late at one end of costs,
// and a cell less at each step from there. It returns the least that it added.
func (s *Search) charge(costs []int32, at, step int, edge, late int32) (least int32) {
	w := s.weights
	weight := w.fare * (lightest + w.edges[edge])
	for ; uint(at) < uint(len(costs)); at, late = at+step, late-1 {
		if s.work += 2; late == 0 {
			return 0
		}
		least = weight * min(late, w.steepest)
		costs[at] += least
	}
	return least
}

// raise makes task v's violations dearer, and now and then lets all weights fade.
func (s *Search) raise(v int32) {
	d, w, at := s.model.Forward, s.weights, &s.spots[v]
	weights := s.row(at, w.cells)
	for k, tasks := range s.row(at, s.crowd) {
		weights[k] += min(1, tasks-1)
	}
	for i, arc := range d.In.Of(v) {
		from := &s.spots[arc.Task]
		w.edges[w.in.Of(v)[i]] += int32(min(1, s.penalty(from.finish+arc.Delay(d.Link(from.processor, at.processor))-at.start)))
	}
	for i, arc := range d.Out.Of(v) {
		to := &s.spots[arc.Task]
		w.edges[w.out.Of(v)[i]] += int32(min(1, s.penalty(at.finish+arc.Delay(d.Link(at.processor, to.processor))-to.start)))
	}
	s.work += 20 + 4*(len(d.In.Of(v))+len(d.Out.Of(v)))
	if w.raises++; w.raises >= raisesPerFading*s.model.Tasks {
		w.raises = 0
		for _, all := range [][]int32{w.edges, w.cells} {
			for i, weight := range all {
				all[i] = weight * 3 / 4
			}
			s.work += len(all)
		}
	}
}
