// Package nextflow recognises Nextflow's DAG, in order to say why it cannot be scheduled.
package nextflow

import (
	"regexp"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
)

// Matches tells Nextflow's DOT by the dots that it draws for channels and operators.
func Matches(f *source.File) bool {
	at := strings.Index(f.Text, `,label="",fixedsize=true,width=0.1`)
	if at < 0 {
		return false
	}
	line := f.Text[strings.LastIndexByte(f.Text[:at], '\n')+1 : at]
	return regexp.MustCompile(`^\s*[pv]\d+ \[shape=(point|circle)$`).MatchString(line)
}

// Refuse is the format's reader.
func Refuse(f *source.File, _ source.Settings) (*source.Problem, error) {
	return nil, f.Errorf(source.Nowhere, "Nextflow's DAG joins processes, not tasks: it does not say how often each process runs, "+
		"or which of its tasks waits for which; convert a finished run to WfFormat with the tools of WfCommons, and give that")
}
