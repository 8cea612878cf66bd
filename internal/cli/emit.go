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

// shardForm is printed by separate runs, which must arrive at the same answer.
const shardForm = "shard"

// emitOptions are the flags that some forms need.
var emitOptions = []struct{ flag, form string }{{"worker", shardForm}, {"manifest", "ninja"}}

func (e *emitting) addFlags(cmd *cobra.Command) {
	names, flags := format.Forms(e.of), cmd.Flags()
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
		form := strings.ToLower(name)
		emit, err := e.emitter(j, form)
		if err != nil {
			return err
		}
		used = append(used, form)
		switch {
		case !toFile:
			path = standardStream
		case path == "":
			return solve.Inputf("--emit %s names no file; add one, or leave out the =", request)
		}
		if err := j.addFile(delivery{flag: "--emit " + form, emit: emit}, path, "", nil); err != nil {
			return err
		}
	}
	for _, option := range emitOptions {
		if j.cmd.Flags().Changed(option.flag) && !slices.Contains(used, option.form) {
			return solve.Inputf("--%s belongs to a form of --emit that was not asked for; add that, or leave it out", option.flag)
		}
	}
	return nil
}

func (e *emitting) emitter(j *job, form string) (format.Emitter, error) {
	for _, option := range emitOptions {
		if flag := j.cmd.Flag(option.flag); form == option.form && flag != nil && !flag.Changed {
			return nil, solve.Inputf("--emit %s needs --%s; add it", form, option.flag)
		}
	}
	emit, err := j.problem.Emitter(form, e.options)
	switch {
	case form != shardForm || e.of != solve.Tasks:
		return emit, err
	case j.time.given:
		return nil, solve.Inputf("with --time, machines would disagree on --emit shard; give --effort in its place")
	case j.resizes:
		return nil, solve.Inputf("a sweep may choose more workers than ask for their shard, and lose tasks; give their number with --on")
	}
	return func(w io.Writer, result *format.Result) error {
		if j.ctx.Err() != nil {
			return solve.Inputf("the search was interrupted, so other machines would disagree with this shard; run it again")
		}
		return emit(w, result)
	}, err
}
