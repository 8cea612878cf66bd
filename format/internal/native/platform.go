package native

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// processorGroup is one entry of the list of processors.
type processorGroup struct {
	platform.Processor
	count int
}

// size is how many values the group's count stands for, with eight bytes of a name as one.
func (g *processorGroup) size() int64 {
	return int64(g.count) * int64(len(g.Name)/8+len(g.Capacity)+len(g.Labels))
}

var processorObject = object[processorGroup]{Name: "a processor", Fields: fields[processorGroup]{
	{Key: "name", Required: true, Shape: "name", Doc: "What answers call it.",
		Read: func(d *decoder, p *processorGroup) { p.Name = d.Name() }},
	{Key: "count", Shape: "positive-count", Doc: "Makes this many alike, named NAME-0, NAME-1 and so on.",
		Read: func(d *decoder, p *processorGroup) { p.count = d.Whole(1, solve.MaxProcessors) }},
	{Key: "speed", Shape: "rate", Doc: "Divides a task's work to give its time. The default is 1.",
		Read: func(d *decoder, p *processorGroup) { p.Speed = d.Positive(unit.Rate) }},
	{Key: "capacity", Shape: "{}amount", Doc: "How much of each resource it has. Without it, it runs one task at a time and holds any modules.",
		Read: func(d *decoder, p *processorGroup) { p.Capacity = jsonscan.ReadMap(d.Cursor, d.amount) }},
	{Key: "labels", Shape: "{}text", Doc: "Its zone, rack or other groups, for levels and rules.",
		Read: func(d *decoder, p *processorGroup) { p.Labels = jsonscan.ReadMap(d.Cursor, d.Text) }},
	{Key: "price", Shape: "amount", Doc: "Paid by a placement that puts anything here.",
		Read: func(d *decoder, p *processorGroup) { p.Price = d.amount() }},
}}

var networkObject = object[platform.Network]{Name: "the network", Fields: fields[platform.Network]{
	{Key: "topology", Shape: "name", Doc: "A preset, such as ring or mesh:3x4.",
		Read: func(d *decoder, n *platform.Network) { n.Topology = d.Name() }},
	{Key: "links", Shape: "[]link", Doc: "Links that work both ways. Pairs without one take the shortest route.",
		Read: func(d *decoder, n *platform.Network) {
			n.Links = readObjects(d, &linkObject, platform.Link{Latency: omitted})
		}},
	{Key: "levels", Shape: "[]level", Doc: "The first label that differs decides the distance.",
		Read: func(d *decoder, n *platform.Network) { n.Levels = readObjects(d, &levelObject, platform.Level{}) }},
	{Key: "distance", Shape: "matrix", Doc: "Time or cost per unit of volume, [from][to], used as given.",
		Read: func(d *decoder, n *platform.Network) { n.Distance = d.matrix() }},
	{Key: "bandwidth", Shape: "rate", Doc: "Of one hop, and of each link without its own. The default is 1.",
		Read: func(d *decoder, n *platform.Network) { n.Bandwidth = d.Positive(unit.Rate) }},
	{Key: "latency", Shape: "time", Doc: "Of one hop, and of each link without its own.",
		Read: func(d *decoder, n *platform.Network) { n.Latency = d.duration() }},
	{Key: "capacity", Shape: "amount|matrix", Doc: "The most volume that a placement may send from one processor to another.",
		Read: func(d *decoder, n *platform.Network) {
			if d.single() {
				n.Capacity = [][]float64{{d.amount()}}
			} else {
				n.Capacity = d.matrix()
			}
		}},
	{Key: "routing", Shape: "routing", Doc: "How traffic is spread over replicas. The default is even.",
		Read: func(d *decoder, n *platform.Network) { n.Routing = platform.Routing(strings.ToLower(d.Name())) }},
}}

var linkObject = object[platform.Link]{Name: "a link", Fields: fields[platform.Link]{
	{Key: "between", Required: true, Shape: "pair", Doc: "The two processors that it joins.",
		Read: func(d *decoder, l *platform.Link) {
			at := d.Offset()
			ends := d.references(d.processors)
			if copy(l.Between[:], ends); len(ends) != len(l.Between) {
				d.Failf(at, "between names %s; give two", source.Count(len(ends), "processor"))
			}
		}},
	{Key: "bandwidth", Shape: "rate", Doc: "Volume per unit of time. The default is the network's.",
		Read: func(d *decoder, l *platform.Link) { l.Bandwidth = d.Positive(unit.Rate) }},
	{Key: "latency", Shape: "time", Doc: "Paid once by each transfer. The default is the network's.",
		Read: func(d *decoder, l *platform.Link) { l.Latency = d.duration() }},
}}

var levelObject = object[platform.Level]{Name: "a level", Fields: fields[platform.Level]{
	{Key: "label", Required: true, Shape: "name", Doc: "A label of the processors.",
		Read: func(d *decoder, l *platform.Level) { l.Label = d.Name() }},
	{Key: "distance", Required: true, Shape: "amount", Doc: "Between processors that differ in the label.",
		Read: func(d *decoder, l *platform.Level) { l.Distance = d.amount() }},
}}

// platform reads the file's own platform, and indexes its processors.
func (d *decoder) platform(doc *document) platform.Platform {
	var p platform.Platform
	var entryOf []int
	d.processors = names.New("processor", doc.processors.Len)
	groups := readList(d, &doc.processors, solve.MaxProcessors, func(d *decoder, g *processorGroup) {
		processorObject.Read(d.Cursor, d, g)
	})
	for entry, group := range groups {
		if d.expanded.Add(group.size()) > maxExpanded {
			d.Failf(doc.processors.EntryOffset(d.File, entry), "with its count, this processor expands past the limit of %d values; give it a shorter name and fewer keys", maxExpanded)
		}
		for k := 0; k < max(group.count, 1) && d.Err == nil; k++ {
			processor := group.Processor
			if group.count > 0 {
				processor.Name += "-" + strconv.Itoa(k)
			}
			if number, added := d.processors.Add(processor.Name); !added {
				d.Failf(doc.processors.EntryOffset(d.File, entry), "%s", d.processors.Repeated(processor.Name))
			} else if number == solve.MaxProcessors {
				d.Failf(doc.processors.EntryOffset(d.File, entry), "the processors are past the limit of %d", solve.MaxProcessors)
			}
			p.Processors, entryOf = append(p.Processors, processor), append(entryOf, entry)
		}
	}
	if doc.network.Given() {
		d.Seek(doc.network.Mark)
		networkObject.Read(d.Cursor, d, &p.Network)
		settleLatencies(&p.Network)
	}
	if d.Err == nil && len(p.Processors) > 0 {
		d.validatePlatform(&p, doc, entryOf)
	}
	return p
}

// settleLatencies honours a link's explicit 0, which to a [platform.Link] means
// the network's latency, by handing that latency down to the other links.
func settleLatencies(n *platform.Network) {
	inherited := 0.0
	if slices.ContainsFunc(n.Links, func(l platform.Link) bool { return l.Latency == 0 }) {
		inherited, n.Latency = n.Latency, 0
	}
	for i := range n.Links {
		if n.Links[i].Latency == omitted {
			n.Links[i].Latency = inherited
		}
	}
}

// validatePlatform runs here because most faults of a network name no entry,
// and could not be given a line later.
func (d *decoder) validatePlatform(p *platform.Platform, doc *document, entryOf []int) {
	fault, found := errors.AsType[*solve.InputError](p.Validate())
	if !found {
		return
	}
	offset := doc.network.Offset
	switch fault.List {
	case solve.Processors:
		offset = doc.processors.EntryOffset(d.File, entryOf[fault.Index])
	case solve.Links:
		d.Seek(doc.network.Mark)
		links := jsonscan.ReadMap(d.Cursor, d.Outline)["links"]
		offset = links.EntryOffset(d.File, fault.Index)
	}
	d.Failf(offset, "%s", fault.Message)
}
