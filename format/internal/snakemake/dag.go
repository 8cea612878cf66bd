// Package snakemake reads the job graph that Snakemake prints with --dag or
// --d3dag, and joins it to the run's benchmark files or its --stats file.
package snakemake

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/internal/graph"
)

// dag is the jobs of a workflow, and the numbers of each one's parents.
type dag struct {
	ids     *names.Index
	jobs    []job
	parents [][]int32
	// done counts the jobs that are up to date.
	done int
}

type job struct {
	rule string
	// wildcards are in the order of their keys.
	wildcards []wildcard
	offset    int
}

type wildcard struct{ key, value string }

// inheritWildcards restores what --dag leaves out of a label: the wildcards that
// a parent has too. It takes those on which the parents agree.
func (g *dag) inheritWildcards() {
	before := graph.NewLists[int32](len(g.jobs), len(g.jobs))
	for _, parents := range g.parents {
		for _, parent := range parents {
			before.Append(parent)
		}
		before.Close()
	}
	order, _ := graph.Topological(&before, func(j int32) int32 { return j }) // validation tells of a cycle
	for _, j := range order {
		g.inherit(j)
	}
}

func (g *dag) inherit(j int32) {
	all, own := g.jobs[j].wildcards, len(g.jobs[j].wildcards)
	for _, parent := range g.parents[j] {
		for _, w := range g.jobs[parent].wildcards {
			switch i := slices.IndexFunc(all, func(known wildcard) bool { return known.key == w.key }); {
			case i < 0:
				all = append(all, w)
			case i >= own && all[i].value != w.value:
				all[i].value = ""
			}
		}
	}
	all = slices.DeleteFunc(all, func(w wildcard) bool { return w.value == "" })
	slices.SortFunc(all, func(a, b wildcard) int { return strings.Compare(a.key, b.key) })
	g.jobs[j].wildcards = all
}

// taskNames are as in "align sample=A". Jobs that would share one get their ids too.
func (g *dag) taskNames() []string {
	labels, distinct := make([]string, len(g.jobs)), names.New("label", len(g.jobs))
	numbers, uses := make([]int, len(g.jobs)), make([]int, len(g.jobs))
	for i, j := range g.jobs {
		labels[i] = j.rule
		for _, w := range j.wildcards {
			labels[i] += " " + w.key + "=" + w.value
		}
		numbers[i], _ = distinct.Add(labels[i])
		uses[numbers[i]]++
	}
	for i, label := range labels {
		if uses[numbers[i]] > 1 {
			labels[i] = fmt.Sprintf("%s #%s", label, g.ids.Name(i))
		}
	}
	return labels
}
