package summary

import (
	"math"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/lane"
)

const (
	// Tasks are drawn one by one while they have, on average, minTaskWidth
	// columns each, and need at most maxLanes lines.
	minTaskWidth = 3
	maxLanes     = 24
	// resourceWidth is the most columns that a resource's name takes.
	resourceWidth = 10
)

// band is a row of the chart: one processor, or several neighbours.
type band struct {
	label, load string
	processors  int
	tasks       int
}

// gantt is a chart of a schedule, with time from left to right.
type gantt struct {
	usage
	makespan float64
	bands    []band
	perBand  int
	columns  int
}

func (t timetable) picture() []string {
	g := gantt{usage: t.usage()}
	for _, slot := range t.slots {
		g.makespan = max(g.makespan, slot.End)
	}
	if g.makespan == 0 {
		return nil
	}
	g.measureBands()
	var margins display.Table
	margins.Add("", "load", "tasks")
	for _, b := range g.bands {
		margins.Add(b.label, b.load, whole(b.tasks))
	}
	g.columns = bodyWidth - margins.Width() - display.Gutter

	strips, caption := g.lanes(), []string(nil)
	if strips == nil {
		strips, caption = g.profiles(), []string{"Too many tasks to name: a bar's height is the load at that time."}
	}
	var chart display.Table
	chart.Add("", g.axis(), "load", "tasks")
	for i, b := range g.bands {
		chart.Add(b.label, strips[i][0], b.load, whole(b.tasks))
		for _, strip := range strips[i][1:] {
			chart.Add("", strip)
		}
	}
	chart.AlignRight(2, 3)
	return append(chart.Lines(), caption...)
}

func (g *gantt) measureBands() {
	processors := g.problem.Platform.Processors
	g.perBand = (len(processors) + maxRows - 1) / maxRows
	g.bands = make([]band, (len(processors)+g.perBand-1)/g.perBand)
	busy := make([]float64, len(g.bands))
	for task, slot := range g.slots {
		g.bands[slot.Processor/g.perBand].tasks++
		busy[slot.Processor/g.perBand] += float64(g.share(task) * (slot.End - slot.Start))
	}
	for i := range g.bands {
		b, first := &g.bands[i], i*g.perBand
		b.processors = min(g.perBand, len(processors)-first)
		b.label = display.Name(processors[first].Name, nameWidth)
		b.load = wholePercent(busy[i] / g.makespan / float64(b.processors))
		if b.processors > 1 {
			b.label = display.Fenced(b.label) + " +" + whole(b.processors-1)
		} else if resource := g.resource[first]; resource != "" {
			b.load = display.Fenced(display.Name(resource, resourceWidth)) + " " + b.load
		}
	}
}

// position returns a time in columns.
func (g *gantt) position(time float64) float64 { return time / g.makespan * float64(g.columns) }

func (g *gantt) column(time float64) int { return int(math.Round(g.position(time))) }

// axis labels round times, each beginning at its column, and the makespan at the end.
func (g *gantt) axis() string {
	const mostLabels = 6
	line, end := "0", display.Number(g.makespan)
	for _, time := range display.Ticks(g.makespan, mostLabels) {
		label, at := display.Number(time), g.column(time)
		if at > len(line)+1 && at+len(label)+1 < g.columns-len(end) {
			line = display.Pad(line, at) + label
		}
	}
	return display.Pad(line, g.columns-len(end)) + end
}

// lanes draws each processor's tasks by name, in as many lines as run side by
// side. It returns nil if they are too many to read.
func (g *gantt) lanes() [][]string {
	perLane := g.columns / minTaskWidth
	if g.perBand > 1 || len(g.slots) > maxLanes*perLane {
		return nil
	}
	lanes := lane.Assign(g.slots, len(g.bands))
	strips, lines := make([][]string, len(lanes)), 0
	for k, own := range lanes {
		for _, tasks := range own {
			if lines++; lines > maxLanes || len(tasks) > perLane {
				return nil
			}
			strips[k] = append(strips[k], g.drawLane(tasks))
		}
	}
	return strips
}

// drawLane draws tasks in order of start. One that is shorter than a column
// shows only where it has that column to itself.
func (g *gantt) drawLane(tasks []int) string {
	var line strings.Builder
	drawn := 0
	for i, task := range tasks {
		from, to, next := g.column(g.slots[task].Start), g.column(g.slots[task].End), g.columns
		if i+1 < len(tasks) {
			next = g.column(g.slots[tasks[i+1]].Start)
		}
		if from < next {
			width := max(1, to-from)
			line.WriteString(strings.Repeat(idle, from-drawn) + box(g.problem.Tasks[task].Name, width))
			drawn = from + width
		}
	}
	return line.String() + strings.Repeat(idle, g.columns-drawn)
}

// box draws a task in exactly the given width.
func box(name string, width int) string {
	if width == 1 {
		return "|"
	}
	const minCutName = 3 // less of a name says nothing
	inside := width - len("[]")
	if name = display.Name(name, max(inside, minCutName)); display.Width(name) > inside {
		name = ""
	}
	return "[" + display.Fenced(name) + strings.Repeat("─", inside-display.Width(name)) + "]"
}

// profiles draws each band's load over time as one line of bars.
func (g *gantt) profiles() [][]string {
	loads := make([][]float64, len(g.bands))
	for i := range loads {
		loads[i] = make([]float64, g.columns)
	}
	for task, slot := range g.slots {
		load, share := loads[slot.Processor/g.perBand], g.share(task)
		from, to := g.position(slot.Start), g.position(slot.End)
		for column := max(0, int(from)); column < g.columns && float64(column) < to; column++ {
			load[column] += float64(share * (min(to, float64(column+1)) - max(from, float64(column))))
		}
	}
	bars := []rune(idle + "▁▂▃▄▅▆▇")
	strips := make([][]string, len(g.bands))
	for i, load := range loads {
		line := make([]rune, g.columns)
		for column, used := range load {
			line[column] = bars[steps(used/float64(g.bands[i].processors), len(bars)-1)]
		}
		strips[i] = []string{string(line)}
	}
	return strips
}
