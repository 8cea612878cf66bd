package format

import (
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

// Form is something that an answer can be turned into.
type Form struct {
	Name string
	// Of is the list that a problem must have: tasks or modules.
	Of solve.List
	// Option is the flag for the field of [EmitOptions] that the form needs, if any.
	Option string
	// Agreed is set where separate runs must arrive at the same answer.
	Agreed bool

	prepare func(*Problem, EmitOptions) (Emitter, error)
}

var forms = []Form{
	{Name: "order", Of: solve.Tasks, prepare: always(writeOrder)},
	{Name: "lists", Of: solve.Tasks, prepare: always(writeLists)},
	{Name: "shard", Of: solve.Tasks, Option: "worker", Agreed: true, prepare: prepareShard},
	{Name: "trace", Of: solve.Tasks, prepare: always(writeTrace)},
	{Name: "ninja", Of: solve.Tasks, Option: "manifest", prepare: prepareNinja},
	{Name: "rankfile", Of: solve.Modules, prepare: prepareRankfile},
	{Name: "slurm-hostfile", Of: solve.Modules, prepare: prepareSlurmHostfile},
	{Name: "moves", Of: solve.Modules, prepare: always(writeMoves)},
	{Name: "patches", Of: solve.Modules, prepare: preparePatches},
}

// always prepares a form that suits every problem of its kind.
func always(write func(io.Writer, *Problem, *Result) error) func(*Problem, EmitOptions) (Emitter, error) {
	return func(p *Problem, _ EmitOptions) (Emitter, error) {
		return func(w io.Writer, r *Result) error { return write(w, p, r) }, nil
	}
}

// FormNames returns the forms for the problems that have a list.
func FormNames(of solve.List) []string {
	var names []string
	for _, f := range forms {
		if f.Of == of {
			names = append(names, f.Name)
		}
	}
	return names
}

// FormNamed returns one of the forms that [FormNames] lists.
func FormNamed(name string, of solve.List) (Form, error) {
	i := slices.IndexFunc(forms, func(f Form) bool { return f.Of == of && strings.EqualFold(f.Name, name) })
	if i < 0 {
		names := FormNames(of)
		return Form{}, solve.Inputf("unknown form %q%s The forms are %s", name, suggest.Hint(name, slices.Values(names)), strings.Join(names, ", "))
	}
	return forms[i], nil
}

// Prepare refuses, ahead of any search, a problem that the form does not suit.
func (f Form) Prepare(p *Problem, options EmitOptions) (Emitter, error) {
	if _, list := p.kind(); list != f.Of {
		return nil, solve.Inputf("the form %s is for %s, and this problem has %s", f.Name, f.Of, list)
	}
	return f.prepare(p, options)
}
