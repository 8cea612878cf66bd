package workflow

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/schedule"
)

// File is a file that a task writes.
type File struct {
	Name  string
	Bytes float64
}

// Files are those of one task.
type Files struct {
	Inputs  []string
	Outputs []File
}

// Flow says which tasks write the files that a task reads.
type Flow struct {
	// writers has those of each file, in order of task.
	writers graph.Lists[writer]
	// inputs has each task's files that some task writes, once each.
	inputs graph.Lists[int32]
}

type writer struct {
	task, file int32
	bytes      float64
}

// NewFlow matches the files of all tasks by name.
func NewFlow(tasks int, files func(task int) *Files) *Flow {
	index := names.New("file", tasks)
	var writers []writer
	var lastWriter []int // of each file
	for task := range tasks {
		for _, output := range files(task).Outputs {
			file, added := index.Add(output.Name)
			if added {
				lastWriter = append(lastWriter, task)
			}
			if added || lastWriter[file] != task {
				lastWriter[file], writers = task, append(writers, writer{int32(task), int32(file), output.Bytes})
			}
		}
	}
	f := &Flow{inputs: graph.NewLists[int32](tasks, tasks)}
	f.writers = graph.Group(index.Len(), func(yield func(int32, writer) bool) {
		for _, w := range writers {
			if !yield(w.file, w) {
				return
			}
		}
	})
	lastReader := slices.Repeat([]int{-1}, index.Len())
	for task := range tasks {
		for _, input := range files(task).Inputs {
			if file, written := index.Find(input); written && lastReader[file] != task {
				lastReader[file] = task
				f.inputs.Append(int32(file))
			}
		}
		f.inputs.Close()
	}
	return f
}

// AddWriters adds to each task's parents the writers of its inputs, and counts
// those that were not there. It passes over a file that several tasks write.
func (f *Flow) AddWriters(parents [][]int32) (added int) {
	lastChild := slices.Repeat([]int{-1}, len(parents))
	for task := range parents {
		lastChild[task] = task
		for _, parent := range parents[task] {
			lastChild[parent] = task
		}
		for _, file := range f.inputs.Of(int32(task)) {
			if w := f.writers.Of(file); len(w) == 1 && lastChild[w[0].task] != task {
				lastChild[w[0].task], parents[task] = task, append(parents[task], w[0].task)
				added++
			}
		}
	}
	return added
}

// SetVolumes gives each of the [Edges] the bytes of the files that its first
// task writes and its second reads, at the size that the writer states.
func (f *Flow) SetVolumes(edges []schedule.Edge) {
	for len(edges) > 0 {
		task, count := edges[0].To, 1
		for count < len(edges) && edges[count].To == task {
			count++
		}
		for _, file := range f.inputs.Of(int32(task)) {
			addBytes(edges[:count], f.writers.Of(file))
		}
		edges = edges[count:]
	}
}

// addBytes walks the shorter list, so that neither a wide merge nor a much written file is quadratic.
func addBytes(incoming []schedule.Edge, writers []writer) {
	if len(writers) <= len(incoming) {
		for _, w := range writers {
			if i, found := slices.BinarySearchFunc(incoming, int(w.task), func(e schedule.Edge, task int) int { return cmp.Compare(e.From, task) }); found {
				incoming[i].Volume += w.bytes
			}
		}
		return
	}
	for i, e := range incoming {
		if at, found := slices.BinarySearchFunc(writers, int32(e.From), func(w writer, task int32) int { return cmp.Compare(w.task, task) }); found {
			incoming[i].Volume += writers[at].bytes
		}
	}
}
