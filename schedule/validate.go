package schedule

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/internal/nameindex"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Validate returns a [*solve.InputError] for the first fault of the problem.
// [Solve] and [Check] validate too.
func (p *Problem) Validate() error {
	_, err := prepare(p)
	return err
}

func (p *Problem) validateNames() error {
	named := nameindex.New(len(p.Tasks))
	for v := range p.Tasks {
		name := p.Tasks[v].Name
		if name == "" {
			return solve.Tasks.Errorf(v, "task %d has no name; give it one", v+1)
		}
		if _, added := named.Add(name); !added {
			return solve.Tasks.Errorf(v, "two tasks are named %q; rename one", name)
		}
	}
	return nil
}

func (p *Problem) validateTasks(resources []string) error {
	for v := range p.Tasks {
		if err := p.validateTimes(v); err != nil {
			return err
		}
		if err := p.validateDemand(v, resources); err != nil {
			return err
		}
	}
	return nil
}

func (p *Problem) validateTimes(v int) error {
	task, processors := &p.Tasks[v], len(p.Platform.Processors)
	switch {
	case !solve.Usable(task.Work):
		return solve.Tasks.Errorf(v, "task %q has work %v; give a number from 0 to %v", task.Name, task.Work, solve.MaxValue)
	case !solve.Usable(task.Release):
		return solve.Tasks.Errorf(v, "task %q has release %v; give a number from 0 to %v", task.Name, task.Release, solve.MaxValue)
	case task.Time != nil && task.Work != 0:
		return solve.Tasks.Errorf(v, "task %q has both work and time; keep one", task.Name)
	case task.Time != nil && len(task.Time) != processors:
		return solve.Tasks.Errorf(v, "task %q has %d times for %d processors; give one each", task.Name, len(task.Time), processors)
	}
	for _, time := range task.Time {
		if !solve.Usable(time) && time != Forbidden {
			return solve.Tasks.Errorf(v, "task %q has time %v; give a number from 0 to %v", task.Name, time, solve.MaxValue)
		}
	}
	for _, q := range task.Allowed {
		if q < 0 || q >= processors {
			return solve.Tasks.Errorf(v, "task %q is allowed on processor %d; they are numbered 0 to %d", task.Name, q, processors-1)
		}
	}
	return nil
}

func (p *Problem) validateDemand(v int, resources []string) error {
	task := &p.Tasks[v]
	if len(task.Demand) == 0 {
		if len(resources) > 0 && !slices.Contains(resources, Cores) && task.takesTime() {
			return solve.Tasks.Errorf(v, "task %q demands nothing, so any number like it could run at once; "+
				"give it a demand, or give the processors a capacity of %s", task.Name, Cores)
		}
		return nil
	}
	if resource, found := task.Demand.Unusable(); found {
		return solve.Tasks.Errorf(v, "task %q demands %v of %q; give a number from 0 to %v", task.Name, task.Demand[resource], resource, solve.MaxValue)
	}
	if resource, found := unlisted(task.Demand, resources); found && len(resources) > 0 {
		return solve.Tasks.Errorf(v, "task %q demands %q, which no processor has%s",
			task.Name, resource, suggest.Hint(resource, slices.Values(resources)))
	}
	return nil
}

func (t *Task) takesTime() bool {
	return t.Work > 0 || slices.ContainsFunc(t.Time, func(time float64) bool { return time > 0 && time != Forbidden })
}

// unlisted returns the alphabetically first demanded resource that is not among the listed.
func unlisted(demand platform.Resources, listed []string) (resource string, found bool) {
	for name := range demand {
		if _, has := slices.BinarySearch(listed, name); !has && (!found || name < resource) {
			resource, found = name, true
		}
	}
	return resource, found
}

func (p *Problem) validateEdges() error {
	count := len(p.Tasks)
	for e, edge := range p.Edges {
		if min(edge.From, edge.To) < 0 || max(edge.From, edge.To) >= count {
			return solve.Edges.Errorf(e, "an edge joins tasks %d and %d; they are numbered 0 to %d", edge.From, edge.To, count-1)
		}
		if !solve.Usable(edge.Volume) {
			return solve.Edges.Errorf(e, "the edge from %q to %q has volume %v; give a number from 0 to %v",
				p.Tasks[edge.From].Name, p.Tasks[edge.To].Name, edge.Volume, solve.MaxValue)
		}
	}
	return nil
}

// cycleError names the cycle, and points at the last of its edges in the input.
func (p *Problem) cycleError(cycle []int32) error {
	const shown = 12
	next := make(map[int]int, len(cycle))
	var names []string
	for i, v := range cycle {
		next[int(v)] = int(cycle[(i+1)%len(cycle)])
		if i < shown {
			names = append(names, strconv.Quote(p.Tasks[v].Name))
		}
	}
	if len(cycle) > shown {
		names = append(names, strconv.Itoa(len(cycle)-shown)+" more")
	}
	last := 0
	for e, edge := range p.Edges {
		if to, onCycle := next[edge.From]; onCycle && to == edge.To {
			last = e
		}
	}
	return solve.Edges.Errorf(last, "tasks wait for one another in a cycle: %s -> %s; remove one of these edges",
		strings.Join(names, " -> "), names[0])
}
