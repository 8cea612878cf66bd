package snakemake

import (
	"fmt"
	"slices"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/solve"
)

// maxTried limits the paths, and the jobs for each, from which a rule's pattern is guessed.
const maxTried = 4

// measurements are those of a run, by the path of a benchmark or of an output.
// Nothing in the graph gives a job's paths, so each rule's pattern is recovered
// from paths known to be that rule's.
type measurements struct {
	graph  *dag
	origin string
	// measured has the usage of each of the paths.
	paths    *names.Index
	measured []workflow.Usage
	rules    []*rule
	named    map[string]*rule
	// account has one entry for each thing that should find a job.
	account *timing.Table
}

type rule struct {
	name string
	jobs []int
	// paths are the numbers of those known to be of this rule's jobs.
	paths []int
	// several is true if the run had more than one job of the rule.
	several bool
	// typical serves a job that has no measurement of its own.
	typical workflow.Usage
}

func newMeasurements(g *dag, origin string) *measurements {
	m := &measurements{graph: g, origin: origin, paths: names.New("path", len(g.jobs)), named: map[string]*rule{}, account: timing.NewTable(origin)}
	for i, j := range g.jobs {
		if m.named[j.rule] == nil {
			m.named[j.rule] = &rule{name: j.rule}
			m.rules = append(m.rules, m.named[j.rule])
		}
		m.named[j.rule].jobs = append(m.named[j.rule].jobs, i)
	}
	return m
}

// add returns the number of a path. Its first measurement counts.
func (m *measurements) add(path string, u workflow.Usage) int {
	number, added := m.paths.Add(path)
	if added {
		m.measured = append(m.measured, u)
	}
	return number
}

// typical has the mean time and the largest demands of some paths.
func (m *measurements) typical(paths []int) (u workflow.Usage) {
	for _, path := range paths {
		one := m.measured[path]
		u = workflow.Usage{Timed: true, Seconds: u.Seconds + one.Seconds, Cores: max(u.Cores, one.Cores), Bytes: max(u.Bytes, one.Bytes)}
	}
	u.Seconds /= float64(max(len(paths), 1))
	return u
}

func (m *measurements) join(p *source.Problem) ([]workflow.Usage, error) {
	usage := make([]workflow.Usage, len(m.graph.jobs))
	var averaged []int
	for _, r := range m.rules {
		own := m.ownUsage(r)
		for i, j := range r.jobs {
			if usage[j] = own[i]; !own[i].Timed {
				if usage[j] = r.typical; r.typical.Timed && (len(r.jobs) > 1 || r.several) {
					averaged = append(averaged, j)
				}
			}
		}
	}
	several := slices.IndexFunc(m.rules, func(r *rule) bool { return r.several })
	if several >= 0 && len(m.rules) == len(usage) && !slices.ContainsFunc(m.graph.jobs, func(j job) bool { return len(j.wildcards) > 0 }) {
		return nil, &solve.InputError{File: m.origin, Message: "rule " + source.Quote(m.rules[several].name) +
			" ran several jobs, and the graph has one node a rule; give the output of snakemake --dag, not that of --rulegraph"}
	}
	if len(averaged) > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("gave %d of %s the mean time of their rule, as no timing could be told to be theirs, starting with %s",
			len(averaged), source.Count(len(usage), "job"), source.Quote(p.Schedule.Tasks[averaged[0]].Name)))
	}
	return usage, m.account.Account(p)
}

// ownUsage returns the measurement of each of a rule's jobs, by the pattern that
// finds most of them. If two such patterns disagree, it believes neither.
func (m *measurements) ownUsage(r *rule) []workflow.Usage {
	none := make([]workflow.Usage, len(r.jobs))
	best, most, disputed := none, 0, false
	for _, pattern := range m.likelyPatterns(r) {
		switch usage, found := m.follow(r, pattern); {
		case found > most:
			best, most, disputed = usage, found, false
		case found == most && !slices.Equal(usage, best):
			disputed = true
		}
	}
	if disputed {
		return none
	}
	return best
}

func (m *measurements) likelyPatterns(r *rule) (patterns [][]piece) {
	for _, number := range r.paths[:min(len(r.paths), maxTried)] {
		path := m.paths.Name(number)
		for _, j := range m.likelyJobs(r, path) {
			pattern := patternOf(path, m.graph.jobs[j].wildcards)
			if !slices.ContainsFunc(patterns, func(known []piece) bool { return slices.Equal(known, pattern) }) {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

// likelyJobs returns those whose wildcards make up most of a path.
func (m *measurements) likelyJobs(r *rule, path string) []int {
	var likely []int
	most := 0
	for _, j := range r.jobs {
		covered := 0
		for _, w := range m.graph.jobs[j].wildcards {
			if containsWord(path, w.value) {
				covered += len(w.value)
			}
		}
		if covered > most {
			likely, most = likely[:0], covered
		}
		if covered == most && len(likely) < maxTried {
			likely = append(likely, j)
		}
	}
	return likely
}

// follow looks up each job's path. One that two jobs would share is neither's.
func (m *measurements) follow(r *rule, pattern []piece) (usage []workflow.Usage, found int) {
	paths, uses := make([]int, len(r.jobs)), make(map[int]int, len(r.jobs))
	for i, j := range r.jobs {
		var known bool
		if paths[i], known = m.paths.Find(fill(pattern, m.graph.jobs[j].wildcards)); known {
			uses[paths[i]]++
		}
	}
	usage = make([]workflow.Usage, len(r.jobs))
	for i, path := range paths {
		if uses[path] == 1 {
			usage[i] = m.measured[path]
			found++
		}
	}
	return usage, found
}
