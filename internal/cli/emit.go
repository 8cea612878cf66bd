package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// emitting is --emit, which turns an answer into something to act on.
type emitting struct {
	of       solve.List
	requests []string
	options  format.EmitOptions
}

// emitOptions are the flags that some forms need.
var emitOptions = []string{"worker", "manifest"}

func (e *emitting) addFlags(cmd *cobra.Command) {
	names, flags := format.FormNames(e.of), cmd.Flags()
	flags.StringArrayVar(&e.requests, "emit", nil, "print the answer in a `FORM`, or write it with FORM=FILE: "+strings.Join(names, ", "))
	completeWith(cmd, "emit", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		if strings.Contains(typed, "=") {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
	if e.of == solve.Tasks {
		flags.IntVar(&e.options.Worker, "worker", 0, "with --emit shard: list the tasks of worker `N`, counted from 1")
		flags.StringVar(&e.options.Manifest, "manifest", "", "with --emit ninja: the build `FILE` to copy, such as build.ninja")
		offerNothing(cmd, "worker")
	}
}

func (e *emitting) prepare(j *job) error {
	var used []string
	for _, request := range e.requests {
		name, path, toFile := strings.Cut(request, "=")
		form, err := format.FormNamed(name, e.of)
		if err != nil {
			return err
		}
		emit, err := e.emitter(j, form)
		if err != nil {
			return err
		}
		used = append(used, form.Option)
		switch {
		case !toFile:
			path = standardStream
		case path == "":
			return solve.Inputf("--emit %s names no file; add one, or leave out the =", request)
		}
		if err := j.addFile(delivery{flag: "--emit " + form.Name, emit: emit}, path, "", nil); err != nil {
			return err
		}
	}
	for _, option := range emitOptions {
		if j.cmd.Flags().Changed(option) && !slices.Contains(used, option) {
			return solve.Inputf("--%s belongs to a form of --emit that was not asked for; add that, or leave it out", option)
		}
	}
	return nil
}

func (e *emitting) emitter(j *job, form format.Form) (format.Emitter, error) {
	switch {
	case form.Option != "" && !j.cmd.Flags().Changed(form.Option):
		return nil, solve.Inputf("--emit %s needs --%s; add it", form.Name, form.Option)
	case form.Agreed && j.time.given:
		return nil, solve.Inputf("with --time, machines would disagree on --emit %s; give --effort in its place", form.Name)
	case form.Agreed && j.resizes:
		return nil, solve.Inputf("a sweep may choose more workers than ask for their %s, and lose tasks; give their number with --on", form.Name)
	}
	emit, err := form.Prepare(j.problem, e.options)
	return func(w io.Writer, result *format.Result) error {
		if form.Agreed && j.ctx.Err() != nil {
			return solve.Inputf("the search was interrupted, so other machines would disagree with this %s; run it again", form.Name)
		}
		return emit(w, result)
	}, err
}
