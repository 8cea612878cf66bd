package cli

import (
	"fmt"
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

// refuseRepeats covers the flags that take text, since two files or lists look as if both would count.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" {
			flag.Value = &single{Value: flag.Value}
		}
	})
}
