package chain

import (
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// Longer chains are rarely found within the looks.
	maxLength = 6
	// maxLooks bounds the search for one chain.
	maxLooks  = 60
	lookWork  = 9
	startWork = 25
	// A sweep starts so many chains for each movable module.
	startsPerModule = 2
	// Unused room is charged at its price, but at most this share of the weight
	// on overload. At its full price, no chain could pass through a gap.
	slackShare = 0.9
	// After a sweep, weights relax if it met a valid placement; if not, those of overloads rise.
	relax   = 0.92
	tighten = 1.2
)

// bin is a processor as the chains see it.
type bin struct {
	excess float32
	// over and under are the charges for each tick of overload, beyond its price, and of unused room.
	over, under float32
	inChain     bool
}

func (b *bin) charge(excess float32) float32 {
	if excess > 0 {
		return float32(excess * b.over)
	}
	return float32(-excess * b.under)
}

type kernel struct {
	*Options
	bins      []bin
	residents model.Residents
	held      []option // by module, where it is

	// The chain in hand.
	links        []link
	origin       *bin
	originExcess float32
	limit, slack float32
	looks        int
	rotation     uint32

	_ [64]byte // keeps the kernels of two threads off one cache line
}

type link struct {
	module int32
	to     option
}

// NewKernel returns a kernel for one goroutine.
func (o *Options) NewKernel() anneal.Kernel {
	return &kernel{Options: o, bins: make([]bin, len(o.price)), residents: make(model.Residents, len(o.price)), held: make([]option, len(o.of))}
}

// Sweep implements [anneal.Kernel].
func (k *kernel) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	k.adopt(s, float32(temperature))
	work, valid := 4*s.Units(), false
	for left := startsPerModule * len(k.movable); left > 0 && work < anneal.MaxSweepWork; left-- {
		module := k.movable[random.IntN(len(k.movable))]
		k.limit, k.slack, k.looks = float32(temperature*random.Exponential()), float32(temperature), 0
		k.rotation = uint32(random.Uint64())
		if k.start(module, k.of[module][random.IntN(len(k.of[module]))]) {
			k.apply(s)
		}
		work, valid = work+startWork+lookWork*k.looks+s.TakeWork(), valid || s.Valid()
	}
	for b := range k.bins {
		if bin := &k.bins[b]; valid {
			bin.over *= relax
		} else if bin.excess > 0 {
			bin.over = min(bin.over*tighten, maxWeight)
		}
	}
	return work
}

// maxWeight keeps charges finite.
const maxWeight = 1e18

// adopt reads the placement, and brings every module to one of its options.
func (k *kernel) adopt(s *model.State, temperature float32) {
	for i, options := range k.of {
		at := slices.IndexFunc(options, func(o option) bool { return o.processor == s.At[i] })
		if k.held[i] = options[max(at, 0)]; at < 0 {
			s.Shift(i, int(options[0].processor))
		}
	}
	k.listResidents(s)
	for b := range k.bins {
		bin := &k.bins[b]
		bin.excess, bin.over = float32(s.Excess(b, 0)), max(bin.over, temperature/k.demand)
		bin.under = min(k.price[b], slackShare*bin.over)
	}
}

func (k *kernel) listResidents(s *model.State) {
	k.residents.Reset(s.At)
	for b, list := range k.residents {
		k.residents[b] = slices.DeleteFunc(list, func(i int32) bool { return len(k.of[i]) == 1 })
	}
}

// start looks for an acceptable chain that begins with the given step.
func (k *kernel) start(module int32, to option) bool {
	from := k.held[module]
	if to.processor == from.processor {
		return false
	}
	k.origin = &k.bins[from.processor]
	k.originExcess = k.origin.excess - from.demand
	// The origin's new charge is added when the chain ends.
	change := to.regret - from.regret - k.origin.charge(k.origin.excess)
	if change >= k.limit+k.slack {
		return false
	}
	k.links = append(k.links[:0], link{module, to})
	k.origin.inChain = true
	found := k.extend(to, change)
	k.origin.inChain = false
	return found
}

// extend ends the chain where its last module has arrived, or ejects another from there.
func (k *kernel) extend(arrival option, change float32) (found bool) {
	here := &k.bins[arrival.processor]
	change -= here.charge(here.excess)
	excess := here.excess + arrival.demand
	if change+here.charge(excess)+k.origin.charge(k.originExcess) < k.limit {
		return true
	}
	here.inChain = true
	residents := k.residents[arrival.processor]
	// The looks may run out, so every resident gets its turn to be first.
	for turn, at := 0, int(uint64(k.rotation)*uint64(len(residents))>>32); turn < len(residents) && k.looks < maxLooks; turn++ {
		if at++; at >= len(residents) {
			at = 0
		}
		k.looks++
		module := residents[at]
		held := k.held[module]
		if left := change + here.charge(excess-held.demand) - held.regret; left < k.limit+k.slack && k.eject(module, left) {
			found = true
			break
		}
	}
	here.inChain = false
	return found
}

// eject finds a module a new processor, on a chain that has cost so much without it.
func (k *kernel) eject(module int32, change float32) bool {
	k.links = append(k.links, link{module: module})
	last := len(k.links) - 1
	for _, to := range k.of[module] {
		arrived, target := change+to.regret, &k.bins[to.processor]
		if k.looks++; arrived >= k.limit+k.slack {
			break
		}
		k.links[last].to = to
		if target == k.origin && arrived+target.charge(k.originExcess+to.demand) < k.limit ||
			!target.inChain && len(k.links) < maxLength && k.extend(to, arrived) {
			return true
		}
	}
	k.links = k.links[:last]
	return false
}

func (k *kernel) apply(s *model.State) {
	for _, l := range k.links {
		from, to := k.held[l.module].processor, l.to.processor
		s.Shift(int(l.module), int(to))
		k.residents.Move(l.module, from, to)
		k.held[l.module] = l.to
		k.bins[from].excess, k.bins[to].excess = float32(s.Excess(int(from), 0)), float32(s.Excess(int(to), 0))
	}
}
