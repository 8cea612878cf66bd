package ninja

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/internal/unit"
)

const (
	logHeader       = "# ninja log v"
	millisPerSecond = 1000
)

// logVersions differ in the time stamp and the hash, which are not used.
var logVersions = []string{"5", "6", "7"}

// entry is one execution of a job, which the log lists once for each output.
type entry struct {
	start, end int64
	hash       string
	// build counts how often the clock restarted before.
	build int
	// name is one of the outputs, or empty if later entries replaced them all.
	name string
}

func (e *entry) seconds() float64 { return float64(e.end-e.start) / millisPerSecond }

// buildLog is a .ninja_log, to which each build appends.
type buildLog struct {
	entries []entry
	outputs *names.Index
	// latest is the last entry of each output.
	latest []int
	times  *timing.Table
}

// readLog returns an empty log for an empty path.
func readLog(path string) (*buildLog, error) {
	l := &buildLog{outputs: names.New("output", 0), times: timing.NewTable(path)}
	if path == "" {
		return l, nil
	}
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(strings.TrimSpace(f.Text), logHeader) {
		return nil, f.Errorf(source.Nowhere, "this is not a ninja log; give the .ninja_log of the build folder")
	}
	for offset, line := range f.Lines() {
		if version, isHeader := strings.CutPrefix(line, logHeader); isHeader {
			if !slices.Contains(logVersions, version) {
				return nil, f.Errorf(offset, "the log has version %s; give one of version %s", source.Quote(version), strings.Join(logVersions, ", "))
			}
		} else if !l.add(line) {
			return nil, f.Errorf(offset, "%s is not a start, a later end, a time stamp, an output and a hash with tabs between them; remove the line, or build again", source.Quote(line))
		}
	}
	for output, i := range l.latest {
		if e := &l.entries[i]; e.name == "" {
			e.name = l.outputs.Name(output)
			l.times.Set(e.name, e.seconds())
		}
	}
	return l, nil
}

func (l *buildLog) add(line string) bool {
	started, rest, _ := strings.Cut(line, "\t")
	ended, rest, _ := strings.Cut(rest, "\t")
	_, rest, _ = strings.Cut(rest, "\t") // the time stamp
	lastTab := strings.LastIndexByte(rest, '\t')
	start, startOK := unit.Digits(started)
	end, endOK := unit.Digits(ended)
	if lastTab < 0 || !startOK || !endOK || end < start {
		return false
	}
	e, previous := entry{start: start, end: end, hash: rest[lastTab+1:]}, entry{}
	if len(l.entries) > 0 {
		previous = l.entries[len(l.entries)-1]
	}
	if e.build = previous.build; end < previous.end { // a build logs its jobs as they end
		e.build++
	}
	if e != previous {
		l.entries = append(l.entries, e)
	}
	output, added := l.outputs.Add(asDrawn(rest[:lastTab]))
	if added {
		l.latest = append(l.latest, 0)
	}
	l.latest[output] = len(l.entries) - 1
	return true
}

// take returns the last entry of any of a job's outputs, or none.
func (l *buildLog) take(paths []string) int {
	last := none
	for _, path := range paths {
		if output, found := l.outputs.Find(path); found {
			l.times.Take(l.entries[l.latest[output]].name)
			last = max(last, l.latest[output])
		}
	}
	return last
}

// observe returns the build that the given entries make up, or nil unless they
// come from one build, which ran nothing else meanwhile.
func (l *buildLog) observe(taken []int) *source.Observed {
	if len(taken) == 0 {
		return nil
	}
	first, last := slices.Min(taken), slices.Max(taken)
	if last-first+1 != len(taken) || l.entries[first].build != l.entries[last].build {
		return nil
	}
	var spans []timing.Span
	for _, e := range l.entries[first : last+1] {
		spans = append(spans, timing.Span{Start: float64(e.start), End: float64(e.end)})
	}
	run := timing.Observe(spans)
	if run != nil {
		run.Makespan /= millisPerSecond
	}
	return run
}
