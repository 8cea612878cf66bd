package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/report"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/solve"
)

// delivery is something that a job writes once its search has ended.
type delivery struct {
	// flag asked for it.
	flag string
	to   *output
	// emit is nil for the result itself, which is written even without an answer.
	emit format.Emitter
}

// addFile promises a file that is neither an input nor another output. It may
// be that of the flag updates, which reads what is written here.
func (j *job) addFile(d delivery, name, updates string, forms []string) (err error) {
	inputs := append(inputPaths(j.input), j.paths...)
	for _, reads := range []string{"start", "rules", "manifest"} {
		if flag := j.cmd.Flag(reads); flag != nil && reads != updates {
			inputs = append(inputs, flag.Value.String())
		}
	}
	if d.to, err = newOutput(j.cmd.OutOrStdout(), name, forms, inputs...); err != nil {
		return err
	}
	return j.add(d)
}

func (j *job) add(d delivery) error {
	for _, other := range j.deliveries {
		switch {
		case !d.to.collides(other.to):
		case d.to.stdout != nil:
			return solve.Inputf("%s and %s would both print; send one to a file, with -o FILE or --emit FORM=FILE", other.flag, d.flag)
		default:
			return &solve.InputError{File: d.to.name, Message: "two flags would write this file; give them different names"}
		}
	}
	j.deliveries = append(j.deliveries, d)
	return nil
}

func (d delivery) prints() bool    { return d.to.stdout != nil }
func (d delivery) isResult() bool  { return d.emit == nil }
func (d delivery) isPicture() bool { return d.isResult() && slices.Contains(pictureForms, d.to.form) }

// printsData reports whether standard output holds something other than the summary.
func (j *job) printsData() bool { return slices.ContainsFunc(j.deliveries, delivery.prints) }

// prose returns where text for people goes.
func (j *job) prose() io.Writer {
	if j.printsData() {
		return j.cmd.ErrOrStderr()
	}
	return j.cmd.OutOrStdout()
}

// deliver writes the files first, so that they do not depend on standard output.
// If the disk fails and no file holds the result, it is printed in place of the summary.
func (j *job) deliver(result *format.Result) error {
	written, fileErr := j.writeFiles(result)
	var err error
	switch i := slices.IndexFunc(j.deliveries, delivery.prints); {
	case i >= 0:
		err = j.print(j.deliveries[i], result)
	case fileErr != nil && !isBadInput(fileErr) && !slices.ContainsFunc(written, delivery.isResult):
		if err = j.print(delivery{to: printed(j.cmd.OutOrStdout(), "json")}, result); err == nil {
			return fmt.Errorf("%w; the result went to standard output instead", fileErr)
		}
	default:
		err = summary.Search(j.cmd.OutOrStdout(), j.problem, result, j.naive())
	}
	if err != nil && !isBadInput(err) && written == nil && result.Status.Answered() {
		j.keepUnprinted(result, err)
	}
	return cmp.Or(fileErr, err)
}

// keepUnprinted is the last resort for an answer that reached neither a file nor its reader.
// A reader that leaves has what it wants, unless it died of the same Ctrl-C as the search.
func (j *job) keepUnprinted(result *format.Result, cause error) {
	stderr := j.cmd.ErrOrStderr()
	if errors.Is(cause, syscall.EPIPE) && j.ctx.Err() == nil {
		warnf(stderr, "standard output was closed before all of the answer was read; -o FILE would keep it")
		return
	}
	kept := &output{path: filepath.Join(os.TempDir(), "placespan-"+rand.Text()[:8]+".json"), form: "json", mode: 0o600}
	kept.name = kept.path
	if err := j.write(delivery{to: kept}, result); err != nil {
		warnf(stderr, "the answer could not be printed, and is lost: %v", err)
		return
	}
	warnf(stderr, "the answer could not be printed, so it is kept in %s", kept.path)
}

// writeFiles goes on after a failure, and returns the deliveries that arrived.
func (j *job) writeFiles(result *format.Result) (written []delivery, failures error) {
	answered := result.Status.Answered()
	for _, d := range j.deliveries {
		switch {
		case d.prints() || !answered && !d.isResult():
		case !answered && d.to.replaces(j.startFile):
			warnf(j.cmd.ErrOrStderr(), "no answer was found to replace %s, so it is left as it was", d.to.name)
		default:
			if err := j.write(d, result); err != nil {
				failures = errors.Join(failures, err)
			} else {
				written = append(written, d)
			}
		}
	}
	return written, failures
}

// print tells on standard error what a summary would have told a person.
func (j *job) print(d delivery, result *format.Result) error {
	warnOfNotes(j.cmd, j.problem)
	answered := result.Status.Answered()
	if !answered {
		warnf(j.cmd.ErrOrStderr(), "%s", summary.NoAnswer(result.Outcome))
	}
	if !d.isResult() {
		if !answered {
			return nil
		}
		_ = summary.Aside(j.cmd.ErrOrStderr(), j.problem, result) // a note, which must not hold back the data
	}
	return j.write(d, result)
}

func (j *job) write(d delivery, result *format.Result) error {
	return d.to.write(func(w io.Writer, form string) error {
		switch {
		case !d.isResult():
			return d.emit(w, result)
		case d.isPicture():
			return (&report.Answer{Title: titleOf(j.paths), Problem: j.problem, Result: result, Naive: j.naive(), Learning: j.learning}).Write(w, form)
		}
		return format.WriteResult(w, form, j.problem, result)
	})
}
