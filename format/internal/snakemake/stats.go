package snakemake

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/internal/unit"
)

// stats is the file of Snakemake 7's --stats.
type stats struct {
	total   float64
	rules   []entry[ruleStats]
	outputs []entry[workflow.Usage]
}

type entry[T any] struct {
	key   string
	value T
}

type ruleStats struct{ mean, least, most float64 }

var statsObject = object[stats]{Name: "the file of --stats", Foreign: true, Fields: fields[stats]{
	{Key: "total_runtime", Read: func(c *cursor, s *stats) { s.total = c.Value(unit.Number) }},
	{Key: "rules", Required: true, Read: func(c *cursor, s *stats) { s.rules = readEntries(c, &ruleObject) }},
	{Key: "files", Read: func(c *cursor, s *stats) { s.outputs = readEntries(c, &outputObject) }},
}}

var ruleObject = object[ruleStats]{Name: "a rule", Foreign: true, Fields: fields[ruleStats]{
	{Key: "mean-runtime", Required: true, Read: func(c *cursor, r *ruleStats) { r.mean = c.Value(unit.Number) }},
	{Key: "min-runtime", Required: true, Read: func(c *cursor, r *ruleStats) { r.least = c.Value(unit.Number) }},
	{Key: "max-runtime", Required: true, Read: func(c *cursor, r *ruleStats) { r.most = c.Value(unit.Number) }},
}}

var outputObject = object[workflow.Usage]{Name: "a file", Foreign: true, Fields: fields[workflow.Usage]{
	{Key: "duration", Required: true, Read: func(c *cursor, u *workflow.Usage) { u.Seconds, u.Timed = c.Value(unit.Number), true }},
	{Key: "resources", Read: func(c *cursor, u *workflow.Usage) { resourcesObject.Read(c, c, u) }},
}}

var resourcesObject = object[workflow.Usage]{Name: "a job's resources", Foreign: true, Fields: fields[workflow.Usage]{
	{Key: "_cores", Read: func(c *cursor, u *workflow.Usage) { u.Cores = c.Value(unit.Number) }},
	{Key: "mem_mb", Read: func(c *cursor, u *workflow.Usage) { u.Bytes = c.Value(unit.Number) * megabyte }},
}}

func readEntries[T any](c *cursor, o *object[T]) []entry[T] {
	var entries []entry[T]
	for more := c.Open(jsonscan.Map); more; more = c.Next(jsonscan.Map) {
		e := entry[T]{key: c.Key()}
		o.Read(c, c, &e.value)
		entries = append(entries, e)
	}
	return entries
}

// readStats knows an output to be a rule's if it took that rule's least or most
// time: the file lists rules and outputs apart, and its times have 16 digits.
func readStats(m *measurements, p *source.Problem) error {
	f, err := source.Open(m.origin)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(strings.TrimSpace(f.Text), "{") {
		return f.Errorf(source.Nowhere, "this is not the JSON of snakemake --stats; give that, or the whole folder of benchmark files")
	}
	var s stats
	c := jsonscan.New(f)
	statsObject.Read(&c, &c, &s)
	if c.End(); c.Err != nil {
		return c.Err
	}
	p.Unusable.Merge(c.Unusable.In(f))
	lasting := map[float64][]int{}
	for _, measured := range s.rules {
		lasting[measured.value.least], lasting[measured.value.most] = nil, nil
	}
	for _, output := range s.outputs {
		number := m.add(output.key, output.value)
		if paths, telling := lasting[output.value.Seconds]; telling {
			lasting[output.value.Seconds] = append(paths, number)
		}
	}
	for _, measured := range s.rules {
		m.account.Set(measured.key, measured.value.mean)
		if r := m.named[measured.key]; r != nil {
			m.account.Take(r.name)
			if r.paths = lasting[measured.value.most]; measured.value.least < measured.value.most {
				r.several = true
				r.paths = slices.Concat(r.paths, lasting[measured.value.least])
			}
			r.typical = m.typical(r.paths)
			r.typical.Seconds, r.typical.Timed = measured.value.mean, true
		}
	}
	// A run that found some rules up to date is not the run that is planned.
	if s.total > 0 && !slices.ContainsFunc(m.rules, func(r *rule) bool { return !r.typical.Timed }) {
		p.Observed = &source.Observed{Makespan: s.total}
	}
	return nil
}
