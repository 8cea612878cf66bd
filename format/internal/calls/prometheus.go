package calls

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
)

// series is one result of an instant or a range query, with Istio's labels.
type series struct {
	offset  int
	labels  map[string]string
	samples []sample
}

type sample struct{ time, value float64 }

var queryObject = jsonscan.Object[*reader, struct{}]{Name: "the data of a Prometheus query", Foreign: true, Fields: []jsonscan.Field[*reader, struct{}]{
	{Key: "result", Required: true, Read: func(r *reader, _ *struct{}) {
		r.addSeries(jsonscan.ReadSlice(&r.Cursor, func() series {
			s := series{offset: r.Offset()}
			seriesObject.Read(&r.Cursor, r, &s)
			return s
		}))
	}},
}}

var seriesObject = jsonscan.Object[*reader, series]{Name: "a series", Foreign: true, Fields: []jsonscan.Field[*reader, series]{
	{Key: "metric", Required: true, Read: func(r *reader, s *series) { s.labels = jsonscan.ReadMap(&r.Cursor, r.Text) }},
	{Key: "value", Read: func(r *reader, s *series) { s.samples = []sample{r.sample()} }},
	{Key: "values", Read: func(r *reader, s *series) { s.samples = jsonscan.ReadSlice(&r.Cursor, r.sample) }},
}}

func (r *reader) sample() sample {
	at := r.Offset()
	pair := jsonscan.ReadSlice(&r.Cursor, func() float64 { return r.Value(unit.Number) })
	if len(pair) != 2 {
		r.Failf(at, "a sample has %s; give a time and a value", source.Count(len(pair), "number"))
		return sample{}
	}
	return sample{pair[0], pair[1]}
}

func (r *reader) addSeries(all []series) {
	var reports traffic.Reports
	covered := windowOf(all)
	for _, s := range all {
		r.vet(s, all[0])
		e := place.Edge{From: r.service(s.end("source")), To: r.service(s.end("destination")), Volume: s.rate(covered)}
		r.found.Edges = reports.Add(r.found.Edges, e, s.labels["reporter"])
	}
	if len(all) > 0 && all[0].counter() && (covered.seconds == 0 || !all[0].countsBytes()) {
		r.found.NoRate = "totals of " + source.Quote(all[0].metric())
	}
}

func (r *reader) vet(s, first series) {
	switch {
	case s.labels["source_workload"] == "" && s.labels["destination_workload"] == "":
		r.Failf(s.offset, "the series has no source_workload and destination_workload; sum by those and their namespaces, and by reporter")
	case s.labels["le"] != "":
		r.Failf(s.offset, "the series is a bucket of a histogram; query the metric that ends in _sum")
	case s.metric() != first.metric() && (!s.countsBytes() || !first.countsBytes()):
		r.Failf(s.offset, "%s cannot be added to %s; query one of them", source.Quote(s.metric()), source.Quote(first.metric()))
	}
}

// metric is empty once a function or a sum has been applied.
func (s series) metric() string { return s.labels["__name__"] }

func (s series) counter() bool {
	return strings.HasSuffix(s.metric(), "_total") || strings.HasSuffix(s.metric(), "_sum") || strings.HasSuffix(s.metric(), "_count")
}

func (s series) countsBytes() bool {
	return strings.HasSuffix(s.metric(), "_bytes_total") || strings.HasSuffix(s.metric(), "_bytes_sum")
}

func (s series) end(side string) string {
	return traffic.Qualified(s.labels[side+"_workload_namespace"], cmp.Or(s.labels[side+"_workload"], "unknown"))
}

// window is the time that a query covers. A series may cover only a part, as its pod came or went.
type window struct {
	seconds float64
	steps   int
}

func windowOf(all []series) window {
	times, first, last := map[float64]bool{}, math.Inf(1), 0.0
	for _, s := range all {
		for _, at := range s.samples {
			times[at.time], first, last = true, min(first, at.time), max(last, at.time)
		}
	}
	if !slices.ContainsFunc(all, func(s series) bool { return len(s.samples) > 1 }) {
		return window{steps: 1}
	}
	return window{last - first, len(times)}
}

// rate returns how fast a counter grew, restarts included, or else the mean.
func (s series) rate(w window) (sum float64) {
	if !s.counter() || w.seconds == 0 {
		for _, at := range s.samples {
			sum += at.value
		}
		return sum / float64(w.steps)
	}
	for i := 1; i < len(s.samples); i++ {
		if before, now := s.samples[i-1].value, s.samples[i].value; now >= before {
			sum += now - before
		} else {
			sum += now
		}
	}
	return sum / w.seconds
}
