package kube

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

func TestScriptWaitsUnlessTheRunIsDry(t *testing.T) {
	script := solved(t, nodes("a1")+manifest(kubeapi.KindDeployment, "web", 1, small), Settings{}).script(t)
	const patch, wait = "--context c patch deployment/web --dry-run=", "rollout status --context c deployment/web\n"
	for arguments, want := range map[string]string{
		"--context c":                  patch + "none\n" + wait,
		"--dry-run=none --context c":   patch + "none\n" + wait,
		"--context c --dry-run=server": patch + "server\n",
		"--context c --dry-run":        patch + "client\n",
	} {
		got, err := runAgainst(t, "a0 a1", script, arguments)
		same(t, err, nil)
		same(t, got, want)
	}
}

func TestScriptPatchesNothingIfAPlannedNodeIsMissing(t *testing.T) {
	script := solved(t, nodes("a1", "b1")+manifest(kubeapi.KindDeployment, "web", 2, small), Settings{}).script(t)
	for open, missing := range map[string]string{"": "a1 b1", "a1 b10": "b1"} {
		got, err := runAgainst(t, open, script, "")
		contains(t, got, "missing or cordoned: "+missing+"\n")
		same(t, []bool{err != nil, strings.Contains(got, "patch")}, []bool{true, false})
		got, _ = runAgainst(t, open, script, "--dry-run=server")
		contains(t, got, "patch deployment/web")
	}
}

// runAgainst runs a script with a kubectl that lists the open nodes, and echoes its other commands.
func runAgainst(t *testing.T, open, script, arguments string) (string, error) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	kubectl := `kubectl() { case $* in *"get nodes"*) printf '%s\n\n' ` + open + ` ;; *) echo "$*" | sed 's/ --type.*//' ;; esac; }` + "\n"
	got, err := exec.CommandContext(t.Context(), "sh", append([]string{saved(t, kubectl+script)}, strings.Fields(arguments)...)...).CombinedOutput()
	return string(got), err
}

// Every order in which the scheduler may bind pods under a patch's spreads gets all of them bound, in even zones.
func TestLeftOverPodsKeepTheZones(t *testing.T) {
	const tiny = "containers: [{resources: {requests: {cpu: 10m, memory: 10Mi}}}]"
	for _, names := range [][]string{{"a1", "a2", "b1", "b2"}, {"a1", "a2", "a3", "b1", "b2"}, {"a1", "a2", "b1", "b2", "c1", "c2"}} {
		for replicas := len(names) + 1; replicas <= 3*len(names); replicas++ {
			p := solved(t, nodes(names...)+manifest(kubeapi.KindDeployment, "web", replicas, tiny), Settings{})
			r := p.rollouts(p.model.decode(p.Processors))[0]
			spreads, planned, seen := p.patch(r).Spec.Template.Spec.Spreads, newNodeSet(r.nodes), map[[6]int]bool{}
			var bind func(pods []int, counts [6]int)
			bind = func(pods []int, counts [6]int) {
				seen[counts] = true
				stuck := len(pods) < replicas
				if !stuck && p.skew(pods, r.allowed, zoneLabel) > p.zoneSkew(r.workload, r.allowed) {
					t.Errorf("%d pods on %v may end as %v", replicas, names, counts)
				}
				for i := 0; i < len(r.nodes) && len(pods) < replicas; i++ {
					more, next, fits := slices.Concat(pods, r.nodes[i:i+1]), counts, true
					for _, s := range spreads {
						fits = fits && p.skew(more, planned, s.TopologyKey) <= int(s.MaxSkew)
					}
					next[i]++
					if stuck = stuck && !fits; fits && !seen[next] {
						bind(more, next)
					}
				}
				if stuck {
					t.Errorf("%d pods on %v may stall at %v", replicas, names, counts)
				}
			}
			bind(nil, [6]int{})

			text, _ := json.Marshal(p.patch(r).Spec)
			var patched kubeapi.ControllerSpec
			same(t, json.Unmarshal(text, &patched), nil)
			same(t, len(newPod(&patched.Template.Metadata, &patched.Template.Spec).Spreads), 0)
		}
	}
}
