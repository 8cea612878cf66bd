package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"placespan": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return copyExamples(env.WorkDir)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":     exits,
			"objective": objective,
			"graph":     graph,
		},
	})
}

func copyExamples(folder string) error {
	return os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(repository, "examples")))
}

// exits STATUS ARG... runs placespan and requires that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("placespan", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// objective VALUE ARG... runs placespan with --json and requires an answer of that value.
func objective(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.ParseFloat(args[0], 64)
	ts.Check(err)
	ts.Check(ts.Exec("placespan", append(args[1:], "--json")...))
	var got struct {
		Objective float64 `json:"objective"`
		Bound     float64 `json:"bound"`
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &got))
	if math.Abs(got.Objective-want) > solve.Tolerance*want || got.Bound > got.Objective {
		ts.Fatalf("objective %v with bound %v, want %v", got.Objective, got.Bound, want)
	}
}

// graph FILE tasks|modules COUNT random|identical writes a native problem without a platform.
func graph(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), graphText(solve.List(args[1]), count, args[3] == "random"), 0o600))
}

// graphText returns identical items without edges, or a random graph whose
// optimum is too hard to prove.
func graphText(items solve.List, count int, random bool) []byte {
	r := rng.New(1, 1)
	var text, edges strings.Builder
	fmt.Fprintf(&text, "%s:\n", items)
	for i := range count {
		work := 3
		if random {
			work += r.IntN(90)
		}
		if items == solve.Tasks {
			fmt.Fprintf(&text, "  - {name: n%d, work: %d}\n", i, work)
		} else {
			fmt.Fprintf(&text, "  - {name: n%d}\n", i)
		}
		for edge := 0; random && edge < min(i, 2); edge++ {
			fmt.Fprintf(&edges, "  - {from: n%d, to: n%d, volume: %d}\n", r.IntN(i), i, 1+r.IntN(200))
		}
	}
	if random {
		text.WriteString("edges:\n" + edges.String())
	}
	return []byte(text.String())
}
