package tasktable

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/schedule"
)

// role is what a column holds, by the title that messages suggest for it.
type role string

const (
	name       role = "name"
	id         role = "id"
	duration   role = "duration"
	dependsOn  role = "depends on"
	successors role = "successors"
	release    role = "release"
	allowed    role = "allowed"
	demands    role = "demands"
	cores      role = schedule.Cores
	memory     role = workflow.Memory
	unknown    role = ""
)

// synonyms has the keys of each role's titles.
var synonyms = []struct {
	role role
	keys []string
}{
	{name, strings.Fields("name taskname jobname stepname activityname task tasks job jobs step activity")},
	{id, strings.Fields("id taskid jobid stepid activityid no nr number")},
	{duration, strings.Fields("duration time runtime walltime elapsed elapsedtime work estimate estimatedtime estimatedduration taskduration")},
	{dependsOn, strings.Fields("dependson depends dependency dependencies deps after needs requires predecessor predecessors " +
		"immediatepredecessors prerequisite prerequisites parent parents blockedby waitsfor upstream")},
	{successors, strings.Fields("successors successor children blocks downstream")},
	{release, strings.Fields("release releasetime earlieststart notbefore")},
	{allowed, strings.Fields("allowed allowedon allowedprocessors allowedmachines runson")},
	{demands, strings.Fields("demands demand")},
	{cores, strings.Fields("cores core cpu cpus ncpus vcpu vcpus cpucores threads")},
	{memory, strings.Fields("memory mem ram maxrss peakmemory")},
}

func roleOf(c table.Column) role {
	if c.NamesTimeUnit() && len(c.Key) > 1 {
		return duration
	}
	for _, s := range synonyms {
		numbered := s.role == dependsOn && slices.Contains(s.keys, strings.TrimRight(c.Key, "0123456789"))
		if numbered || slices.Contains(s.keys, c.Key) {
			return s.role
		}
	}
	if c.Title == "#" {
		return id
	}
	return unknown
}

// resembles returns the role of which a title may be a slip or a longer form.
func resembles(c table.Column) role {
	const shortest, lettersPerSlip = 5, 5
	for _, s := range synonyms {
		for _, key := range s.keys {
			if s.role == name || s.role == id || len(key) < shortest || len(c.Key) > 2*len(key)+shortest {
				continue
			}
			if strings.Contains(c.Key, key) || levenshtein.ComputeDistance(c.Key, key) <= len(key)/lettersPerSlip {
				return s.role
			}
		}
	}
	return unknown
}

// countsCores tells "CPU(s)" from "CPU (s)", "cpu_hours", "CPU %" and "cpu (millicores)".
func countsCores(c table.Column) bool {
	plural := strings.HasSuffix(c.Title, "(s)") && !strings.HasSuffix(c.Title, " (s)")
	return plural || !strings.Contains(c.Title, "%") && slices.Contains([]string{"", "#", "n", "count", "number", "cores", "threads"}, c.Unit)
}

func isHeader(columns []table.Column) bool {
	has := func(roles ...role) bool {
		return slices.ContainsFunc(columns, func(c table.Column) bool { return slices.Contains(roles, roleOf(c)) })
	}
	return has(name, id) && has(duration, dependsOn, successors)
}

// layout says which column holds what. One that is absent is -1.
type layout struct {
	name, id, duration, release, allowed, demands int
	links                                         []linkColumn
	resources                                     []resourceColumn
	ignored                                       []int
}

type linkColumn struct {
	column int
	// reversed is true if the cells list the tasks that wait for the row's.
	reversed bool
}

type resourceColumn struct {
	column   int
	resource string
	inBytes  bool
}

// newLayout takes a column for a demand if the platform lists a resource of its name.
func newLayout(t *table.Table, listed []string) layout {
	var l layout
	taken := map[role]int{}
	for i, c := range t.Columns {
		r := roleOf(c)
		resource := slices.IndexFunc(listed, func(resource string) bool { return singular(resource) == singular(c.Key) })
		if _, again := taken[r]; again && r == name {
			r = id // as in "Task, Name"
		}
		switch first, again := taken[r]; {
		case r == dependsOn || r == successors:
			l.links = append(l.links, linkColumn{i, r == successors})
		case r == cores && !countsCores(c):
			t.Failf("the column %s has a unit, and cores are counted; give their number under \"cores\", or give it a title such as \"note\" to leave it out", source.Quote(c.Title))
		case again && r != unknown:
			t.Failf("the columns %s and %s both give the %s; keep one, or rename the other", source.Quote(t.Columns[first].Title), source.Quote(c.Title), r)
		case resource >= 0 && slices.ContainsFunc(l.resources, func(earlier resourceColumn) bool { return earlier.resource == listed[resource] }):
			t.Failf("two columns give the demand for %s; keep one", source.Quote(listed[resource]))
		case resource >= 0:
			l.resources = append(l.resources, resourceColumn{i, listed[resource], r == memory})
		case r == cores || r == memory:
			l.resources = append(l.resources, resourceColumn{i, string(r), r == memory})
		case r == unknown:
			l.ignored = append(l.ignored, i)
		}
		taken[r] = i
	}
	for _, i := range l.ignored {
		if r := resembles(t.Columns[i]); r != unknown {
			if _, given := taken[r]; !given {
				t.Failf("the column %s may be meant as %q; call it that, or give it a title such as \"note\" to leave it out", source.Quote(t.Columns[i].Title), r)
			}
		}
	}
	column := func(r role) int {
		if i, given := taken[r]; given {
			return i
		}
		return -1
	}
	l.name, l.id, l.duration, l.release, l.allowed, l.demands = column(name), column(id), column(duration), column(release), column(allowed), column(demands)
	if l.name < 0 {
		l.name, l.id = l.id, -1
	}
	return l
}

func singular(resource string) string {
	return strings.TrimSuffix(strings.Join(table.Words(strings.ToLower(resource)), ""), "s")
}
