package generate

import (
	"github.com/placespan/placespan/schedule"
)

// maxPredecessors keeps random graphs as sparse as programs are.
const maxPredecessors = 3

// Random returns a random graph like those of Nowacki, Pycka and Seredyński,
// whose mean volume is ratio times its mean work. Each task has work from 1 to
// 19, and waits for one to three of all the tasks before it.
func Random(tasks int, ratio float64, seed uint64) (*schedule.Problem, error) {
	g, err := newTaskGraph(float64(tasks), maxPredecessors*float64(tasks), atLeast("tasks", tasks, 1), checkRatio(ratio))
	if err != nil {
		return nil, err
	}
	r := newRand(seed)
	var picks [maxPredecessors]int
	for v := range tasks {
		g.task(drawWeight(r))
		for _, u := range drawDistinct(r, picks[:min(v, 1+r.IntN(maxPredecessors))], v) {
			g.edge(u, v, drawWeight(r))
		}
	}
	return g.Problem, SetRatio(g.Problem, ratio)
}

// Layered returns tasks in layers of the given width, each waiting for three of
// the layer before. Work and volumes are from 1 to 19.
func Layered(tasks, width int, seed uint64) (*schedule.Problem, error) {
	g, err := newTaskGraph(float64(tasks), maxPredecessors*float64(tasks), atLeast("tasks", tasks, 1), atLeast("width", width, 1))
	if err != nil {
		return nil, err
	}
	r := newRand(seed)
	var picks [maxPredecessors]int
	for v := range tasks {
		g.task(drawWeight(r))
		if v < width {
			continue
		}
		layerBefore := v - v%width - width
		for _, offset := range drawDistinct(r, picks[:min(width, maxPredecessors)], width) {
			g.edge(layerBefore+offset, v, drawWeight(r))
		}
	}
	return g.Problem, nil
}

// ForkJoin returns stages of width parallel tasks, with a single task before,
// between and after them. Work and volumes are from 1 to 19.
func ForkJoin(width, stages int, seed uint64) (*schedule.Problem, error) {
	parallel := float64(float64(width) * float64(stages))
	g, err := newTaskGraph(parallel+float64(stages)+1, 2*parallel, atLeast("width", width, 1), atLeast("stages", stages, 1))
	if err != nil {
		return nil, err
	}
	r := newRand(seed)
	fork := g.task(drawWeight(r))
	for range stages {
		for range width {
			v := g.task(drawWeight(r))
			g.edge(fork, v, drawWeight(r))
			g.edge(v, fork+width+1, drawWeight(r))
		}
		fork = g.task(drawWeight(r))
	}
	return g.Problem, nil
}
