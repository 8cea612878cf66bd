package format

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

const (
	// hashBytes of the digest are plenty to notice a change.
	hashBytes = 16
	// digestBufferBytes amortises the calls of the hash function.
	digestBufferBytes = 32 << 10
)

// Hash identifies the problem's content, platform included. The format, layout
// and units of its file do not matter; the order of its entries does.
func (p *Problem) Hash() string {
	d := &digest{hash: sha256.New()}
	d.platform(p.Platform())
	if p.Schedule != nil {
		d.schedule(p.Schedule)
	} else {
		d.place(p.Place)
	}
	d.flush()
	return hex.EncodeToString(d.hash.Sum(nil)[:hashBytes])
}

// digest feeds a hash with a compact encoding in which no two problems look alike.
type digest struct {
	hash    hash.Hash
	pending []byte
}

func (d *digest) flush() {
	d.hash.Write(d.pending)
	d.pending = d.pending[:0]
}

func (d *digest) whole(n int) { d.pending = binary.AppendVarint(d.pending, int64(n)) }

// number reverses the bytes, as round numbers end in zeros and then take two or three.
func (d *digest) number(v float64) {
	d.pending = binary.AppendUvarint(d.pending, bits.ReverseBytes64(math.Float64bits(v)))
}

func (d *digest) text(text string) {
	d.whole(len(text))
	d.pending = append(d.pending, text...)
}

func (d *digest) numbers(values []float64) { digestList(d, values, d.number) }
func (d *digest) wholes(values []int)      { digestList(d, values, d.whole) }

func digestList[T any](d *digest, list []T, add func(T)) {
	d.whole(len(list))
	for _, entry := range list {
		if add(entry); len(d.pending) >= digestBufferBytes {
			d.flush()
		}
	}
}

func digestMap[V any](d *digest, values map[string]V, add func(V)) {
	if d.whole(len(values)); len(values) == 0 {
		return
	}
	keys := make([]string, 0, 8)
	for key := range values {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		d.text(key)
		add(values[key])
	}
}

// given tells an absent value from an empty or zero one.
func (d *digest) given(given bool) bool {
	if given {
		d.whole(1)
	} else {
		d.whole(0)
	}
	return given
}

func (d *digest) platform(p *platform.Platform) {
	digestList(d, p.Processors, func(p platform.Processor) {
		d.text(p.Name)
		d.numbers([]float64{cmp.Or(p.Speed, 1), p.Price})
		digestMap(d, p.Capacity, d.number)
		digestMap(d, p.Labels, d.text)
	})
	n := &p.Network
	d.text(n.Topology)
	d.given(n.Links != nil)
	digestList(d, n.Links, func(link platform.Link) {
		d.wholes(link.Between[:])
		d.numbers([]float64{link.Bandwidth, link.Latency})
	})
	digestList(d, n.Levels, func(level platform.Level) {
		d.text(level.Label)
		d.number(level.Distance)
	})
	digestList(d, n.Distance, d.numbers)
	d.numbers([]float64{cmp.Or(n.Bandwidth, 1), n.Latency})
	digestList(d, n.Capacity, d.numbers)
	d.text(string(cmp.Or(n.Routing, platform.Even)))
}

// edge takes small differences where it can, which are short.
func (d *digest) edge(from, to int, volume float64) {
	d.whole(from)
	d.whole(to - from)
	d.number(volume)
}

func (d *digest) schedule(p *schedule.Problem) {
	d.text(scheduleKind)
	digestList(d, p.Tasks, func(t schedule.Task) {
		d.text(t.Name)
		d.number(t.Work)
		d.numbers(t.Time)
		digestMap(d, t.Demand, d.number)
		d.wholes(t.Allowed)
		d.number(t.Release)
	})
	digestList(d, p.Edges, func(e schedule.Edge) { d.edge(e.From, e.To, e.Volume) })
}

func (d *digest) place(p *place.Problem) {
	d.text(placeKind)
	digestList(d, p.Modules, func(m place.Module) {
		d.text(m.Name)
		digestMap(d, m.Demand, func(amounts place.PerProcessor) { d.numbers(amounts) })
		d.numbers(m.Cost)
		d.wholes(m.Allowed)
		d.whole(m.Count())
		digestList(d, m.Spread, func(s place.Spread) {
			d.text(s.Label)
			d.whole(s.Skew)
		})
		d.wholes(m.Current)
		d.number(m.MoveCost)
	})
	digestList(d, p.Edges, func(e place.Edge) {
		d.edge(e.From, e.To, e.Volume)
		digestList(d, e.Cost, d.numbers)
	})
	digestList(d, p.Rules, func(r place.Rule) {
		d.wholes(r.Apart)
		d.wholes(r.Together)
		d.text(r.Label)
		if d.given(r.MaxMoves != nil) {
			d.whole(*r.MaxMoves)
		}
	})
	if d.given(p.Balance != nil) {
		d.number(*p.Balance)
	}
}
