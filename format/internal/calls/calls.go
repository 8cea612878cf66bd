// Package calls reads the traffic between services: the saved answer to a
// Prometheus query, Jaeger's dependencies, or a table.
package calls

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
)

type reader struct {
	jsonscan.Cursor
	services *names.Index
	found    traffic.Pairs
}

// Read tells the kind of file by its content.
func Read(f *source.File) (*traffic.Pairs, error) {
	if text := strings.TrimSpace(f.Text); !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return traffic.ReadPairs(f)
	}
	r := &reader{Cursor: jsonscan.New(f), services: names.New("service", 0)}
	if r.Peek() == '[' {
		r.readDependencies()
	} else {
		responseObject.Read(&r.Cursor, r, &struct{}{})
	}
	r.End()
	r.found.Names, r.found.Unusable = slices.Collect(r.services.All()), r.Unusable.In(f)
	return &r.found, r.Err
}

// responseObject is the answer of either tool's HTTP API.
var responseObject = jsonscan.Object[*reader, struct{}]{Name: "an answer of Prometheus or Jaeger", Foreign: true, Fields: []jsonscan.Field[*reader, struct{}]{
	{Key: "error", Read: func(r *reader, _ *struct{}) {
		r.Failf(r.Offset(), "the query failed with %s; correct it, and save its answer again", source.Quote(r.Text()))
	}},
	{Key: "data", Required: true, Read: func(r *reader, _ *struct{}) {
		if r.Peek() == '[' {
			r.readDependencies()
		} else {
			queryObject.Read(&r.Cursor, r, &struct{}{})
		}
	}},
}}

func (r *reader) service(name string) int {
	number, _ := r.services.Add(name)
	return number
}

var dependencyObject = jsonscan.Object[*reader, place.Edge]{Name: "a dependency of Jaeger", Foreign: true, Fields: []jsonscan.Field[*reader, place.Edge]{
	{Key: "parent", Required: true, Read: func(r *reader, e *place.Edge) { e.From = r.service(r.Text()) }},
	{Key: "child", Required: true, Read: func(r *reader, e *place.Edge) { e.To = r.service(r.Text()) }},
	{Key: "callCount", Required: true, Read: func(r *reader, e *place.Edge) { e.Volume = r.Value(unit.Number) }},
}}

func (r *reader) readDependencies() {
	r.found.NoRate = "counts of calls"
	r.found.Edges = jsonscan.ReadSlice(&r.Cursor, func() (e place.Edge) {
		dependencyObject.Read(&r.Cursor, r, &e)
		return e
	})
}
