package snakemake

import (
	"fmt"
	"slices"
	"strings"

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
	path   string
	byPath map[string]workflow.Usage
	rules  []*rule
	named  map[string]*rule
	// account has one entry for each thing that should find a job.
	account *timing.Table
}

type rule struct {
	name string
	jobs []int
	// paths are known to be of this rule's jobs.
	paths []string
	// several is true if the run had more than one job of the rule.
	several bool
	// typical serves a job that has no measurement of its own.
	typical workflow.Usage
}

func newMeasurements(g *dag, path string) *measurements {
	m := &measurements{graph: g, path: path, byPath: map[string]workflow.Usage{}, named: map[string]*rule{}, account: timing.NewTable(path)}
	for i, j := range g.jobs {
		if m.named[j.rule] == nil {
			m.named[j.rule] = &rule{name: j.rule}
			m.rules = append(m.rules, m.named[j.rule])
		}
		m.named[j.rule].jobs = append(m.named[j.rule].jobs, i)
	}
	return m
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
		return nil, &solve.InputError{File: m.path, Message: "rule " + source.Quote(m.rules[several].name) +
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
	for _, path := range r.paths[:min(len(r.paths), maxTried)] {
		for _, j := range m.likelyJobs(r, path) {
			switch usage, found := m.follow(r, patternOf(path, m.graph.jobs[j].wildcards)); {
			case found > most:
				best, most, disputed = usage, found, false
			case found == most && !slices.Equal(usage, best):
				disputed = true
			}
		}
	}
	if disputed {
		return none
	}
	return best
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
	paths, uses := make([]string, len(r.jobs)), make(map[string]int, len(r.jobs))
	for i, j := range r.jobs {
		paths[i] = fill(pattern, m.graph.jobs[j].wildcards)
		uses[paths[i]]++
	}
	usage = make([]workflow.Usage, len(r.jobs))
	for i, path := range paths {
		if measured, known := m.byPath[path]; known && uses[path] == 1 {
			usage[i] = measured
			found++
		}
	}
	return usage, found
}

// piece is text of a path, followed by a wildcard unless key is empty.
type piece struct{ text, key string }

func patternOf(path string, wildcards []wildcard) []piece {
	var pattern []piece
	start := 0
	for at := 0; at < len(path); at++ {
		var longest wildcard
		for _, w := range wildcards {
			if len(w.value) > len(longest.value) && wordAt(path, at, w.value) {
				longest = w
			}
		}
		if longest.value != "" {
			pattern = append(pattern, piece{path[start:at], longest.key})
			start = at + len(longest.value)
			at = start - 1
		}
	}
	return append(pattern, piece{text: path[start:]})
}

func fill(pattern []piece, wildcards []wildcard) string {
	var path strings.Builder
	for _, part := range pattern {
		path.WriteString(part.text)
		if i := slices.IndexFunc(wildcards, func(w wildcard) bool { return w.key == part.key }); i >= 0 {
			path.WriteString(wildcards[i].value)
		}
	}
	return path.String()
}

// wordAt reports whether a word stands at an offset without splitting a run of
// letters or of digits, as 1 does in chr1 and does not in chr12.
func wordAt(text string, at int, word string) bool {
	splits := func(at int) bool {
		return at > 0 && at < len(text) && class(text[at]) != other && class(text[at]) == class(text[at-1])
	}
	return strings.HasPrefix(text[at:], word) && !splits(at) && !splits(at+len(word))
}

func containsWord(text, word string) bool {
	for at := strings.Index(text, word); at >= 0 && at < len(text); at++ {
		if wordAt(text, at, word) {
			return true
		}
	}
	return false
}

const (
	other = iota
	digit
	letter
)

func class(b byte) int {
	switch {
	case b-'0' <= 9:
		return digit
	case (b|' ')-'a' < 26 || b >= 0x80:
		return letter
	}
	return other
}
