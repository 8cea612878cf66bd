package solve

import (
	"fmt"
	"strings"
)

// List names one of the lists that a problem is made of.
type List string

// The lists of a problem, named as in a native file.
const (
	Processors List = "processors"
	Links      List = "links"
	Tasks      List = "tasks"
	Modules    List = "modules"
	Edges      List = "edges"
	Rules      List = "rules"
)

// InputError is a fault in a problem, a file or the options: something for the
// user to correct. Its message gives the offending value and what to do.
type InputError struct {
	// File and Line say where the fault was read, if that is known.
	File string
	Line int
	// List and Index say which entry is at fault, so that a reader can find
	// its line. List is empty if no single entry is.
	List    List
	Index   int
	Message string
}

// Inputf returns an error about the input as a whole.
func Inputf(format string, args ...any) *InputError {
	return &InputError{Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error about one entry of the list.
func (l List) Errorf(index int, format string, args ...any) *InputError {
	return &InputError{List: l, Index: index, Message: fmt.Sprintf(format, args...)}
}

func (e *InputError) Error() string {
	switch {
	case e.File != "" && e.Line > 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	case e.File != "":
		return e.File + ": " + e.Message
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return e.Message
}

// InvalidAnswer lists the rules of a problem that an answer breaks.
type InvalidAnswer struct {
	// Violations describes the first few, one a line.
	Violations []string
	// Count is the number of violations, described or not.
	Count int
}

const maxDescribedViolations = 20

// Addf records one violation.
func (e *InvalidAnswer) Addf(format string, args ...any) {
	if e.Count++; len(e.Violations) < maxDescribedViolations {
		e.Violations = append(e.Violations, fmt.Sprintf(format, args...))
	}
}

// Err returns e, or nil if it holds no violation.
func (e *InvalidAnswer) Err() error {
	if e.Count == 0 {
		return nil
	}
	return e
}

func (e *InvalidAnswer) Error() string {
	text := strings.Join(e.Violations, "\n")
	if rest := e.Count - len(e.Violations); rest > 0 {
		text += fmt.Sprintf("\nand %d more", rest)
	}
	return text
}
