package format

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/dax"
	"github.com/placespan/placespan/format/internal/dot"
	"github.com/placespan/placespan/format/internal/gap"
	"github.com/placespan/placespan/format/internal/gobuild"
	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/internal/metis"
	"github.com/placespan/placespan/format/internal/native"
	"github.com/placespan/placespan/format/internal/nextflow"
	"github.com/placespan/placespan/format/internal/ninja"
	"github.com/placespan/placespan/format/internal/openmpi"
	"github.com/placespan/placespan/format/internal/psplib"
	"github.com/placespan/placespan/format/internal/qaplib"
	"github.com/placespan/placespan/format/internal/saga"
	"github.com/placespan/placespan/format/internal/snakemake"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/stg"
	"github.com/placespan/placespan/format/internal/suite"
	"github.com/placespan/placespan/format/internal/tasktable"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/format/internal/wfformat"
	"github.com/placespan/placespan/format/internal/yamljson"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// reader is one input format.
type reader struct {
	name       string
	extensions []string
	read       source.Reader
	// rewrite, if set, makes the text that read takes, line for line.
	rewrite func(*source.File) (*source.File, error)
	// A format that is a kind of another, as SAGA's is of JSON, shares its
	// extensions, and matches tells it by its content.
	kindOf  string
	matches func(*source.File) bool
	// These say whether read uses --times and --default-time.
	takesTimes, takesDefaultTime bool
	takesFolder                  bool
	// takesHosts marks the formats whose modules are MPI ranks.
	takesHosts bool
	// cluster marks Kubernetes, which has no read of its own.
	cluster bool
	// pastTests marks the report of a test run, which lacks the tests added since.
	pastTests bool
}

var readers = []reader{
	{name: "csv", extensions: []string{".csv", ".tsv"}, read: tasktable.Read, takesDefaultTime: true},
	{name: "d3dag", read: snakemake.Read, kindOf: "json", matches: snakemake.MatchesD3, takesTimes: true, takesDefaultTime: true},
	{name: "dax", extensions: []string{".dax", ".xml"}, read: dax.Read, matches: dax.Matches, takesDefaultTime: true},
	{name: "dot", extensions: []string{".dot", ".gv"}, read: dot.Read},
	{name: "gap", extensions: []string{".gap"}, read: gap.Read},
	{name: "go-actiongraph", read: gobuild.Read, kindOf: "json", matches: gobuild.Matches},
	{name: "go-test", read: suite.ReadGoTest, kindOf: "json", matches: suite.MatchesGoTest, pastTests: true},
	{name: "json", extensions: []string{".json"}, read: native.Read},
	{name: "junit", extensions: []string{".xml"}, read: suite.ReadJUnit, matches: suite.MatchesJUnit, takesFolder: true, pastTests: true},
	{name: "matrix-market", extensions: []string{".mtx"}, read: traffic.ReadMarket, takesHosts: true},
	{name: "metis", extensions: []string{".graph", ".mgraph", ".metis"}, read: metis.Read},
	{name: "nextflow", extensions: []string{".mmd"}, read: nextflow.Refuse, kindOf: "dot", matches: nextflow.Matches},
	{name: "ninja", read: ninja.Read, kindOf: "dot", matches: ninja.Matches, takesTimes: true, takesDefaultTime: true},
	{name: "openmpi", extensions: []string{".prof"}, read: openmpi.Read, takesFolder: true, takesHosts: true},
	{name: "psplib", extensions: []string{".sm", ".rcp"}, read: psplib.Read},
	{name: "pytest-split", extensions: []string{".test_durations"}, read: suite.ReadPytestSplit, kindOf: "json", matches: suite.MatchesPytestSplit, pastTests: true},
	{name: "qaplib", extensions: []string{".qap"}, read: qaplib.Read},
	{name: "saga", read: saga.Read, kindOf: "json", matches: saga.Matches},
	{name: "snakemake", read: snakemake.Read, kindOf: "dot", matches: snakemake.MatchesDOT, takesTimes: true, takesDefaultTime: true},
	{name: "stg", extensions: []string{".stg"}, read: stg.Read},
	{name: "tests", read: suite.ReadList, takesTimes: true, takesDefaultTime: true},
	{name: "traffic", extensions: []string{".mat"}, read: traffic.Read, kindOf: "csv", matches: traffic.Matches, takesHosts: true},
	{name: "wfformat", read: wfformat.Read, kindOf: "json", matches: wfformat.Matches, takesDefaultTime: true},
	{name: "yaml", extensions: []string{".yaml", ".yml"}, read: native.Read, rewrite: yamljson.Convert},
	// This comes after the formats whose extensions it shares.
	{name: "kubernetes", extensions: []string{".yaml", ".yml", ".json"}, kindOf: "json", matches: kubeapi.Matches, cluster: true, takesFolder: true},
}

// Names returns the formats that can be read, in alphabetical order.
func Names() []string {
	var names []string
	for _, r := range readers {
		names = append(names, r.name)
	}
	slices.Sort(names)
	return names
}

// ReadFile reads the problem at path, in the format that input names or else
// the one that its extension tells. A gzip file is unpacked.
func ReadFile(path string, input Input) (*Problem, error) {
	return ReadFiles([]string{path}, input)
}

// ReadFiles is [ReadFile] for the formats that spread a problem over several
// files or folders. The extension that counts is that of the first.
func ReadFiles(paths []string, input Input) (*Problem, error) {
	if len(paths) == 0 {
		return nil, solve.Inputf("there is no file to read; give one")
	}
	f, err := source.OpenAll(paths)
	if err != nil {
		return nil, err
	}
	return read(f, input, "")
}

// Read reads a problem from a stream, which messages call name. If neither
// input nor the name's extension tells the format, it is JSON or YAML.
func Read(r io.Reader, name string, input Input) (*Problem, error) {
	f, err := source.Load(r, name)
	if err != nil {
		return nil, err
	}
	p, err := read(f, input, nativeForm(f))
	if fault, ok := errors.AsType[*solve.InputError](err); ok && fault.File == name && input.Format == "" && formatByExtension(f) == "" && nativeForm(f) == "yaml" {
		fault.Message += " (read as YAML; --format names any other format)"
	}
	return p, err
}

// nativeForm tells JSON from YAML by how it starts.
func nativeForm(f *source.File) string {
	rest, braced := strings.CutPrefix(strings.TrimSpace(f.Text), "{")
	if braced && strings.HasPrefix(strings.TrimSpace(rest), `"`) {
		return "json"
	}
	return "yaml"
}

func read(f *source.File, input Input, fallback string) (*Problem, error) {
	r, err := chooseReader(f, input.Format, fallback)
	if err != nil {
		return nil, err
	}
	if r.name == "json" && isResult(f) {
		return nil, f.Errorf(source.Nowhere, "this is a result; give the problem that it answers")
	}
	if r.name == "csv" && input.Machines != (Machines{}) { // a table for hosts is traffic, however it looks
		r, _ = readerNamed("traffic")
	}
	p := &Problem{Input: input, pastTests: r.pastTests}
	if p.file, err = r.prepare(f); err != nil {
		return nil, err
	}
	settings, err := input.settings(r, p)
	if err != nil {
		return nil, err
	}
	if r.cluster {
		r.read = func(*source.File, source.Settings) (*source.Problem, error) { return input.readCluster(p) }
	}
	found, err := r.read(p.file, settings)
	if err != nil {
		return nil, err
	}
	p.Schedule, p.Place, p.Observed, p.offset = found.Schedule, found.Place, (*Observed)(found.Observed), found.Offset
	p.Notes = append(p.Notes, found.Notes...)
	if settings.Platform != nil {
		*p.Platform() = *settings.Platform
	}
	if err := input.placeOnHosts(r, p); err != nil {
		return nil, err
	}
	if err := input.admit(p, p.file, found.Unusable); err != nil {
		return nil, err
	}
	if err := input.resize(p); err != nil {
		return nil, err
	}
	if err := input.balance(p); err != nil {
		return nil, err
	}
	p.fits = found.Fits
	p.fit(p.Platform())
	return p, nil
}

func (r reader) prepare(f *source.File) (*source.File, error) {
	switch {
	case f.Paths != nil && !r.takesFolder:
		return nil, solve.Inputf("unexpected argument %q; the format %s is one file", f.Paths[1], r.name)
	case f.Folder && !r.takesFolder:
		return nil, f.Errorf(source.Nowhere, "this is a folder, and the format %s is one file; give that", r.name)
	case f.Folder:
		return f, nil
	}
	if err := f.RequireText(); err != nil || r.rewrite == nil {
		return f, err
	}
	return r.rewrite(f)
}

// chooseReader goes by the name given, the file's extension or the fallback, in
// that order, and then looks at the content for a kind of that format.
func chooseReader(f *source.File, name, fallback string) (reader, error) {
	if byExtension := formatByExtension(f); byExtension != "" {
		fallback = byExtension
	}
	if name = cmp.Or(name, fallback); name == "" {
		return reader{}, f.Errorf(source.Nowhere, "the file's name does not tell its format; give --format with one of %s", strings.Join(Names(), ", "))
	}
	if i := slices.IndexFunc(readers, func(r reader) bool { return strings.EqualFold(r.kindOf, name) && r.matches(f) }); i >= 0 {
		return readers[i], nil
	}
	return readerNamed(name)
}

// formatByExtension lets the content decide where formats share the file's extension.
func formatByExtension(f *source.File) (name string) {
	for _, r := range readers {
		if !slices.Contains(r.extensions, source.Extension(f.Name)) {
			continue
		}
		if f.Folder && r.takesFolder || r.matches != nil && r.matches(f) {
			return r.name
		}
		name = cmp.Or(name, r.name)
	}
	return name
}

func readerNamed(name string) (reader, error) {
	i := slices.IndexFunc(readers, func(r reader) bool { return strings.EqualFold(r.name, name) })
	if i < 0 {
		return reader{}, solve.Inputf("unknown format %q%s The formats are %s", name, suggest.Hint(name, slices.Values(Names())), strings.Join(Names(), ", "))
	}
	return readers[i], nil
}
