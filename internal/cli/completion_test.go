package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// pressTab prints what bash would offer at the end of the line $1, whose words readline splits at = and : too.
const pressTab = `source /usr/share/bash-completion/bash_completion
source <(placespan completion bash)
COMP_LINE=$1 COMP_POINT=${#1}
read -ra COMP_WORDS <<<"$(sed 's/[=:]/ & /g' <<<"$1")"
[[ $1 == *' ' ]] && COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
__start_placespan 2>/dev/null
echo "${COMPREPLY[@]}"`

func TestBashCompletesValues(t *testing.T) {
	if _, err := os.Stat("/usr/share/bash-completion/bash_completion"); err != nil {
		t.Skip("bash-completion is not installed")
	}
	for typed, want := range map[string]string{
		"sched":                    "schedule",
		"schedule a.dot -a cl":     "classifier",
		"schedule a.dot --on hy":   "hypercube:",
		"place a --format=met":     "metis",
		"place a --emit ra":        "rankfile",
		"place a -a ga --set vari": "variant=",
		"examples web":             "web-shop.yaml",
	} {
		got, err := exec.Command("bash", "-c", pressTab, "bash", "placespan "+typed).Output()
		if err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("%q completes to %q (%v), want %q", typed, got, err, want)
		}
	}
}
