package format

import (
	"io"
	"math"
	"strconv"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/internal/lane"
)

// writeTrace writes Chrome's Trace Event format, which Perfetto reads too. A
// processor is a process, and each of its lanes a thread.
func writeTrace(w io.Writer, p *Problem, r *Result) error {
	out, processors := output.New(w), p.Platform().Processors
	out.Raw(`{"displayTimeUnit": "ms", "traceEvents": [`)
	separator, thread := "\n", 0
	open := func(phase, name string, process int) {
		out.Raw(separator + `{"ph": "` + phase + `", "pid": ` + strconv.Itoa(process) + `, "tid": ` + strconv.Itoa(thread) + `, "name": `)
		out.JSON(name)
		separator = ",\n"
	}
	label := func(key, name string, process int) {
		open("M", key, process)
		out.Raw(`, "args": {"name": `)
		out.JSON(name)
		out.Raw("}}")
	}
	for k, lanes := range lane.Assign(r.Slots, len(processors)) {
		process := k + 1 // viewers take 0 for the idle process
		for i, tasks := range lanes {
			if thread++; i == 0 {
				label("process_name", processors[k].Name, process)
			}
			label("thread_name", "lane "+strconv.Itoa(i+1), process)
			for _, task := range tasks {
				start, end := microseconds(r.Slots[task].Start), microseconds(r.Slots[task].End)
				open("X", p.Schedule.Tasks[task].Name, process)
				out.Raw(`, "ts": `)
				out.Number(start)
				out.Raw(`, "dur": `)
				out.Number(end - start)
				out.Raw("}")
			}
		}
	}
	out.Raw("\n]}\n")
	return out.Flush()
}

// microseconds are whole, so that a start plus a duration is exact: viewers drop events that overlap.
func microseconds(seconds float64) float64 { return math.Round(seconds * 1e6) }
