package schedule

import "slices"

// Step is one task of a critical path, with its least time on any processor.
type Step struct {
	Task int
	Time float64
}

// CriticalPath returns the longest chain of tasks that wait for one another, and
// when it ends at the earliest. More processors of the same kinds cannot beat
// that; only a change to these tasks can. Transfers are not counted.
func CriticalPath(p *Problem) (path []Step, end float64, err error) {
	in, err := prepare(p)
	if err != nil {
		return nil, 0, err
	}
	c := in.classify(nil)
	times, finish, row := make([]float64, len(p.Tasks)), make([]float64, len(p.Tasks)), make([]float64, len(c.example))
	previous := make([]int32, len(p.Tasks))
	for _, v := range in.order {
		start := p.Tasks[v].Release
		previous[v] = -1
		for _, input := range in.inputs.Of(v) {
			if finish[input.from] > start {
				start, previous[v] = finish[input.from], input.from
			}
		}
		in.allowedTimes(&p.Tasks[v], c, row)
		times[v] = slices.Min(row)
		finish[v] = start + times[v]
	}
	end = slices.Max(finish)
	for v := slices.Index(finish, end); v >= 0; v = int(previous[v]) {
		path = append(path, Step{v, times[v]})
	}
	slices.Reverse(path)
	return path, end, nil
}
