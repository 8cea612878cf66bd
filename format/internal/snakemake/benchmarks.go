package snakemake

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

const (
	// megabyte is the unit of the resource mem_mb, and mebibyte that of the column max_rss.
	megabyte, mebibyte = 1e6, 1 << 20
	// maxBenchmarkBytes spares the reading of results that lie among the benchmarks.
	maxBenchmarkBytes = 1 << 20
)

// benchmark is one file. Only an extended one names its rule and states its threads.
type benchmark struct {
	workflow.Usage
	rule       string
	hasThreads bool
}

// readBenchmarks knows a file to be a rule's by its rule_name, or else by the longest rule's name in its path.
func readBenchmarks(m *measurements, p *source.Problem) error {
	estimated := 0
	err := fs.WalkDir(os.DirFS(m.origin), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return &solve.InputError{File: filepath.Join(m.origin, path), Message: "cannot read the folder: " + err.Error()}
		}
		b, err := readBenchmark(filepath.Join(m.origin, path), p)
		if err != nil || !b.Timed {
			return err
		}
		number := m.add(path, b.Usage)
		m.account.Set(path, b.Seconds)
		if r := m.ruleOf(path, b); r != nil {
			m.account.Take(path)
			if r.paths = append(r.paths, number); !b.hasThreads {
				estimated++
			}
		}
		return nil
	})
	for _, r := range m.rules {
		r.typical, r.several = m.typical(r.paths), len(r.paths) > 1
	}
	if estimated > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("took cores from the mean load, and memory from the peak, in %s without threads", source.Count(estimated, "benchmark")))
	}
	return err
}

func (m *measurements) ruleOf(path string, b benchmark) *rule {
	if b.rule != "" {
		return m.named[b.rule]
	}
	var longest *rule
	for _, r := range m.rules {
		if (longest == nil || len(r.name) > len(longest.name)) && r.name != targetRule && containsWord(path, r.name) {
			longest = r
		}
	}
	return longest
}

var reservedMemory = lazy.Regexp(`'mem_mb': (\d+)`)

// readBenchmark takes the mean time and the largest demands of a file's rows,
// which are repeats of one job. Any other kind of file is not Timed.
func readBenchmark(path string, p *source.Problem) (b benchmark, err error) {
	if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() || info.Size() > maxBenchmarkBytes {
		return b, nil
	}
	f, err := source.Open(path)
	if err != nil {
		return b, err
	}
	t, found := table.Find(f, table.With("s", "maxrss"))
	if !found {
		return b, nil
	}
	var unusable source.Unusable
	value := func(key string) float64 {
		column := table.Index(t.Columns, key)
		if table.Absent(t.Cell(column)) {
			return 0
		}
		return unusable.Screen(t.Amount(column), t.Offset, t.Columns[column].Label())
	}
	rows := 0
	for range t.Rows() {
		if table.Absent(t.Cell(table.Index(t.Columns, "s"))) {
			continue
		}
		rows++
		b.rule, b.Seconds = t.Cell(table.Index(t.Columns, "rulename")), b.Seconds+value("s")
		threads, bytes := value("threads"), math.Ceil(value("maxrss")*mebibyte)
		if b.hasThreads = threads > 0; !b.hasThreads {
			threads = math.Round(value("meanload") / 100)
		}
		if reserved := reservedMemory().FindStringSubmatch(t.Cell(table.Index(t.Columns, "resources"))); reserved != nil {
			megabytes, _ := unit.Number(reserved[1])
			bytes = megabytes * megabyte
		}
		b.Cores, b.Bytes = max(b.Cores, threads), max(b.Bytes, bytes)
	}
	b.Seconds, b.Timed = b.Seconds/float64(max(rows, 1)), rows > 0
	p.Unusable.Merge(unusable.In(f))
	return b, t.Err
}
