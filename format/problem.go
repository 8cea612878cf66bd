package format

import (
	"errors"
	"iter"

	"github.com/placespan/placespan/format/internal/cluster"
	"github.com/placespan/placespan/format/internal/kube"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Problem is a problem of either kind. Exactly one of Schedule and Place is set.
type Problem struct {
	Schedule *schedule.Problem
	Place    *place.Problem
	// Input is how the problem was read. Results record it, so that a check can read it alike.
	Input Input
	// Notes tell what reading assumed or changed. Show them to the user.
	Notes []string
	// Observed is nil unless the input records a real run.
	Observed *Observed

	pastTests bool
	// fits end Notes with fitNotes of their own.
	fits     []source.Fit
	fitNotes int
	cluster  *cluster.Cluster
	kube     *kube.Cluster
	file     *source.File
	offset   func(list solve.List, index int) int
}

// Observed is a real run that an input records.
type Observed struct {
	// Makespan is the run's wall time.
	Makespan float64
	// Workers is the most jobs that were seen running at once, or 0 if that is not known.
	Workers int
}

// Locate adds the file and line to a [*solve.InputError] about an entry of the
// problem, and returns any other error as it is. The methods of Problem do so
// themselves; it is for the errors of packages schedule and place.
func (p *Problem) Locate(err error) error {
	fault, ok := errors.AsType[*solve.InputError](err)
	if !ok || fault.List == "" || fault.File != "" || p.file == nil {
		return err
	}
	located := *fault
	located.File = p.file.Name
	if p.offset != nil {
		located.Line = p.file.Line(p.offset(fault.List, fault.Index))
	}
	return &located
}

// Platform returns the problem's processors and network.
func (p *Problem) Platform() *platform.Platform {
	if p.Schedule != nil {
		return &p.Schedule.Platform
	}
	return &p.Place.Platform
}

// Entries returns the length of an answer: the tasks, or the replicas of all modules.
func (p *Problem) Entries() int {
	if p.Schedule != nil {
		return len(p.Schedule.Tasks)
	}
	count := 0
	for i := range p.Place.Modules {
		count += p.Place.Modules[i].Count()
	}
	return count
}

// Find returns the index of the task or module with a name, in a valid problem.
// If there is none, the error is a [*solve.InputError] that gives the nearest name.
func (p *Problem) Find(name string) (int, error) {
	var index *names.Index
	if p.Schedule != nil {
		index = names.Of("task", p.Schedule.Tasks, func(t *schedule.Task) string { return t.Name })
	} else {
		index = names.Of("module", p.Place.Modules, func(m *place.Module) string { return m.Name })
	}
	number, found := index.Find(name)
	if !found {
		return 0, solve.Inputf("%s", index.Unknown(name))
	}
	return number, nil
}

// kind returns what results call the problem, and the list of its entries.
func (p *Problem) kind() (string, solve.List) {
	if p.Schedule != nil {
		return scheduleKind, solve.Tasks
	}
	return placeKind, solve.Modules
}

// replica is one copy of a module.
type replica struct {
	module string
	number int
}

// replicas yields the replicas of a placement, each with its place in an answer.
func (p *Problem) replicas() iter.Seq2[int, replica] {
	return func(yield func(int, replica) bool) {
		at := 0
		for i := range p.Place.Modules {
			module := &p.Place.Modules[i]
			for number := range module.Count() {
				if !yield(at, replica{module.Name, number}) {
					return
				}
				at++
			}
		}
	}
}
