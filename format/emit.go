package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// EmitOptions is what some forms need beside the problem and its answer.
type EmitOptions struct {
	// Worker is the processor whose tasks a shard lists, counted from 1.
	Worker int
	// Manifest is the build file that the form ninja copies.
	Manifest string
}

// Emitter writes a valid answer in a form that another tool can act on.
type Emitter func(w io.Writer, r *Result) error

// form is something that an answer can be turned into.
type form struct {
	name string
	// of is the list that a problem must have.
	of      solve.List
	prepare func(*Problem, EmitOptions) (Emitter, error)
}

var forms = []form{
	{name: "order", of: solve.Tasks, prepare: always(writeOrder)},
	{name: "lists", of: solve.Tasks, prepare: always(writeLists)},
	{name: "shard", of: solve.Tasks, prepare: prepareShard},
	{name: "trace", of: solve.Tasks, prepare: always(writeTrace)},
	{name: "ninja", of: solve.Tasks, prepare: prepareNinja},
	{name: "rankfile", of: solve.Modules, prepare: prepareRankfile},
	{name: "slurm-hostfile", of: solve.Modules, prepare: prepareSlurmHostfile},
	{name: "moves", of: solve.Modules, prepare: always(writeMoves)},
	{name: "patches", of: solve.Modules, prepare: preparePatches},
}

// always prepares a form that suits every problem of its kind.
func always(write func(io.Writer, *Problem, *Result) error) func(*Problem, EmitOptions) (Emitter, error) {
	return func(p *Problem, _ EmitOptions) (Emitter, error) {
		return func(w io.Writer, r *Result) error { return write(w, p, r) }, nil
	}
}

// Forms returns what the answer to a problem with tasks, or with modules, can be turned into.
func Forms(of solve.List) []string {
	var names []string
	for _, f := range forms {
		if f.of == of {
			names = append(names, f.name)
		}
	}
	return names
}

// Emitter returns the writer of one of the [Forms]. It refuses a problem that
// the form does not suit, so ask for it ahead of the search.
func (p *Problem) Emitter(name string, options EmitOptions) (Emitter, error) {
	_, list := p.kind()
	i := slices.IndexFunc(forms, func(f form) bool { return f.of == list && strings.EqualFold(f.name, name) })
	if i < 0 {
		names := Forms(list)
		return nil, solve.Inputf("unknown form %q%s The forms are %s", name, suggest.Hint(name, slices.Values(names)), strings.Join(names, ", "))
	}
	emit, err := forms[i].prepare(p, options)
	if err != nil {
		return nil, p.Locate(err)
	}
	return func(w io.Writer, r *Result) error {
		if r.entries(p) != p.Entries() {
			return fmt.Errorf("the result holds no answer to this problem, so there is no %s to write", name)
		}
		return emit(w, r)
	}, nil
}
