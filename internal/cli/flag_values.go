package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// repeated is a flag that collects its values whole, commas and all.
type repeated struct{ values *[]string }

func (r repeated) Set(text string) error { *r.values = append(*r.values, text); return nil }
func (r repeated) String() string        { return strings.Join(*r.values, " ") }
func (r repeated) Type() string          { return "strings" }

// single is a flag that refuses a second value, where the parser would drop the first.
type single struct {
	pflag.Value
	given bool
}

func (s *single) Set(text string) error {
	if s.given && text != s.String() {
		return fmt.Errorf("it is given twice, as %q and as %q; give it once", s.String(), text)
	}
	s.given = true
	return s.Value.Set(text)
}

// padded is a whole number that may have zeros ahead of it, which the parser would take for octal.
type padded struct{ pflag.Value }

func (p padded) Set(text string) error {
	if number, err := strconv.ParseUint(text, 10, 64); err == nil {
		text = strconv.FormatUint(number, 10)
	}
	return p.Value.Set(text)
}

// guardValues keeps the parser from misreading flags. Only those that take text
// refuse a repeat, since two files or lists look as if both would count.
func guardValues(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.Type() {
		case "string":
			flag.Value = &single{Value: flag.Value}
		case "int", "int64", "uint64":
			flag.Value = padded{flag.Value}
		}
	})
}
