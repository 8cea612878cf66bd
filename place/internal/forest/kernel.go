package forest

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// moduleWork is the work of putting back one lifted module.
	moduleWork = 300
	// A sweep lifts each module so many times on average.
	liftsPerSweep = 4
	// Plans are blurred by noise of up to maxNoise temperatures, or they would repeat.
	maxNoise = 3
	// subtreeChance is the share of moves that lift a whole subtree, which can escape where small ones cannot.
	subtreeChance = 0.2
	// maxCluster is the most modules that any other move lifts.
	maxCluster = 17
)

type kernel struct {
	*Trees
	residents model.Residents
	place     []int32 // by module, its place on its shortlist

	// The move in hand.
	lifted          []int32
	isLifted        []bool
	above           []*arc  // by module, to the one neighbour that was lifted before it, or nil
	planned         []int32 // by module; equal to place unless it is lifted
	belief, penalty []row
	steps           []model.Step
}

// NewKernel returns a kernel for one goroutine.
func (t *Trees) NewKernel() anneal.Kernel {
	n := len(t.parent)
	return &kernel{
		Trees: t, place: make([]int32, n), isLifted: make([]bool, n), above: make([]*arc, n), planned: make([]int32, n),
		belief: make([]row, n), penalty: make([]row, n),
	}
}

// Sweep implements [anneal.Kernel].
func (k *kernel) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	k.adopt(s)
	for work < min(liftsPerSweep*s.Units()*moduleWork, anneal.MaxSweepWork) {
		// A small plan sees the true loads of most modules. A large one needs prices in their stead.
		pricing := 0.8 * random.Float64()
		if random.Chance(subtreeChance) {
			pricing = 0.4 + float64(0.7*random.Float64())
			k.liftSubtree(s, random)
		} else {
			k.liftCluster(s, random)
		}
		change := k.plan(s, float32(pricing), float32(maxNoise*temperature*random.Float64()), random)
		work += moduleWork*len(k.lifted) + s.TakeWork()
		k.commit(s, change, float64(temperature*random.Exponential()))
	}
	return work
}

// adopt reads the placement, and brings every module onto its shortlist.
func (k *kernel) adopt(s *model.State) {
	for i := range k.place {
		place := slices.Index(k.shortlist[i][:], s.At[i])
		if place < 0 {
			place = 0
			s.Shift(i, int(k.shortlist[i][0]))
		}
		k.place[i], k.planned[i] = int32(place), int32(place)
	}
	if k.residents == nil {
		k.residents = make(model.Residents, s.Processors)
	}
	k.residents.Reset(s.At)
}

// lift leaves out a module with two lifted neighbours, which might close a cycle.
func (k *kernel) lift(module int32) {
	if k.isLifted[module] {
		return
	}
	var above *arc
	for a := range k.arcs[module] {
		if arc := &k.arcs[module][a]; k.isLifted[arc.neighbour] {
			if above != nil {
				return
			}
			above = arc
		}
	}
	k.above[module], k.isLifted[module], k.lifted = above, true, append(k.lifted, module)
}

// liftSubtree grows a region breadth first, mostly downward, to a size that is
// about as likely in each power of two.
func (k *kernel) liftSubtree(s *model.State, random *rng.Rand) {
	size := min(s.Units(), anneal.MaxSweepWork/moduleWork)
	for halvings := random.IntN(5); halvings > 0 && size > maxCluster; halvings-- {
		size /= 2
	}
	k.lift(int32(random.IntN(s.Units())))
	if parent := k.parent[k.lifted[0]]; parent != model.Root && random.Chance(0.5) {
		k.lift(parent)
	}
	for next := 0; next < len(k.lifted) && len(k.lifted) < size; next++ {
		for _, j := range s.Neighbours(int(k.lifted[next])) {
			if j != k.parent[k.lifted[next]] || random.Chance(0.5) {
				k.lift(j)
			}
		}
	}
}

// liftCluster gathers modules that bear on one another: by an edge, by sharing a
// processor, or by holding the room that another would like.
func (k *kernel) liftCluster(s *model.State, random *rng.Rand) {
	liftOne := func(modules []int32) {
		if len(modules) > 0 {
			k.lift(modules[random.IntN(len(modules))])
		}
	}
	k.lift(int32(random.IntN(s.Units())))
	size := 2 + random.IntN(maxCluster-1)
	for tries := 4 * size; tries > 0 && len(k.lifted) < size; tries-- {
		switch i, draw := k.lifted[random.IntN(len(k.lifted))], random.IntN(16); {
		case draw < 9:
			liftOne(s.Neighbours(int(i)))
		case draw < 13:
			liftOne(k.residents[s.At[i]])
		case draw < 15:
			liftOne(k.residents[k.shortlist[i][random.IntN(4)]])
		default:
			k.lift(int32(random.IntN(s.Units())))
		}
	}
}

// plan chooses new places for the lifted modules, and returns about the change
// in cost plus penalty. It leaves the state as it was.
func (k *kernel) plan(s *model.State, pricing, noise float32, random *rng.Rand) (change float64) {
	change = -k.liftedCost()
	for _, i := range k.lifted {
		change += s.Pretend(int(i), int(s.At[i]), -1)
	}
	for _, i := range k.lifted {
		k.believe(s, i, pricing, noise, random)
	}
	for _, i := range slices.Backward(k.lifted) {
		if above := k.above[i]; above != nil {
			message := unreached
			simd.MinPlus(message[:], k.belief[i][:], everyPlace, above.back[:])
			add(&k.belief[above.neighbour], message[:])
		}
	}
	for _, i := range k.lifted {
		k.planned[i] = k.decode(s, i)
		change += s.Pretend(int(i), int(k.shortlist[i][k.planned[i]]), 1)
	}
	for _, i := range k.lifted {
		if k.planned[i] != k.place[i] {
			s.Pretend(int(i), int(k.shortlist[i][k.planned[i]]), -1)
			s.Pretend(int(i), int(s.At[i]), 1)
		}
	}
	return change + k.liftedCost()
}

var (
	everyPlace = []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	unreached  = row(slices.Repeat([]float32{math.MaxFloat32}, width))
)

func add(to *row, values []float32) {
	for place, v := range values[:width] {
		to[place] += v
	}
}

// believe prices a lifted module's places, given the modules that stay.
func (k *kernel) believe(s *model.State, i int32, pricing, noise float32, random *rng.Rand) {
	belief, penalty, bits := &k.belief[i], &k.penalty[i], random.Uint64()
	for place, processor := range &k.shortlist[i] {
		penalty[place] = float32(min(s.AddedPenalty(int(i), int(processor)), maxPenalty))
		belief[place] = k.own[i][place] + penalty[place] + float32(pricing*k.charge[i][place]) + float32(noise/16*float32(bits&15))
		bits >>= 4
	}
	for _, arc := range k.arcs[i] {
		if !k.isLifted[arc.neighbour] {
			add(belief, arc.cost[k.place[arc.neighbour]*width:])
		}
	}
}

// maxPenalty keeps sums of beliefs finite.
const maxPenalty = 1e30

// decode picks a module's place once the one above has its own. Modules put back before
// it may have taken the room that its belief counted on.
func (k *kernel) decode(s *model.State, i int32) (best int32) {
	belief := &k.belief[i]
	if above := k.above[i]; above != nil {
		add(belief, above.cost[k.planned[above.neighbour]*width:])
	}
	least := float32(math.MaxFloat32)
	for place, cost := range belief {
		if cost < least {
			if cost += float32(min(s.AddedPenalty(int(i), int(k.shortlist[i][place])), maxPenalty)) - k.penalty[i][place]; cost < least {
				best, least = int32(place), cost
			}
		}
	}
	return best
}

// liftedCost sums the own costs and edges of the lifted modules, as planned.
func (k *kernel) liftedCost() (sum float64) {
	for _, i := range k.lifted {
		place := k.planned[i]
		sum += float64(k.own[i][place])
		for _, arc := range k.arcs[i] {
			if arc.neighbour < i || !k.isLifted[arc.neighbour] {
				sum += float64(arc.cost[k.planned[arc.neighbour]*width+place])
			}
		}
	}
	return sum
}

// commit lets the state judge a plan that looks acceptable, and ends the move.
func (k *kernel) commit(s *model.State, change, limit float64) {
	k.steps = k.steps[:0]
	for _, i := range k.lifted {
		if to := k.shortlist[i][k.planned[i]]; to != s.At[i] {
			k.steps = append(k.steps, model.Step{Unit: i, To: to})
		}
	}
	if len(k.steps) > 0 && change-s.Relief() < limit {
		s.Try(k.steps, limit)
	}
	for _, i := range k.lifted {
		if from := k.shortlist[i][k.place[i]]; from != s.At[i] {
			k.residents.Move(i, from, s.At[i])
			k.place[i] = k.planned[i]
		}
		k.planned[i], k.isLifted[i] = k.place[i], false
	}
	k.lifted = k.lifted[:0]
}
