package kube

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/solve"
)

// choices turns bytes into a cluster, as changed text would seldom be one.
type choices []byte

func choose[T any](c *choices, among ...T) T {
	if len(*c) == 0 {
		return among[0]
	}
	chosen := among[int((*c)[0])%len(among)]
	*c = (*c)[1:]
	return chosen
}

func (c *choices) spec(app string) string {
	other, label := choose(c, "s0", "s1", "s2", "s3"), choose(c, hostLabel, zoneLabel, "rack")
	return choose(c, small, small, anchored, "containers: [{ports: [{hostPort: 80}], resources: {requests: {cpu: 2}}}]") +
		choose(c, "", near("podAntiAffinity", other, label), near("podAffinity", other, label), ", nodeSelector: {"+zoneLabel+": a}") +
		choose(c, "", spreadOver(label, "maxSkew: 1, labelSelector: {matchLabels: {app: "+app+"}}"), ", tolerations: [{operator: Exists}]")
}

// FuzzPlans holds that a cluster whose pods all run always has a plan, and that a plan pins pods to open nodes alone.
func FuzzPlans(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for range 100 {
		data := make([]byte, 64)
		_, _ = random.Read(data)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, text, names := new(choices(data)), "", []string{"a1", "a2", "b1", "b2", "c1"}
		for _, name := range names {
			text += nodeWith(name, choose(c, "", "", "unschedulable: true", "taints: [{key: gpu, effect: NoSchedule}]"))
		}
		for _, app := range []string{"s0", "s1", "s2", "s3"} {
			spec, kind := c.spec(app), choose(c, "", "", "", kubeapi.KindDeployment, kubeapi.KindStatefulSet, kubeapi.KindDaemonSet)
			on := make([]string, choose(c, 1, 2, 3, 4, 7))
			for i := range on {
				on[i] = choose(c, append(names, "")...)
			}
			if kind == "" {
				text += running(app, spec, on...)
			} else {
				text += manifest(kind, app, len(on), spec)
			}
		}
		cluster, err := load(text, Settings{Redundancy: choose(c, ZoneRedundancy, NodeRedundancy, NoRedundancy), Headroom: choose(c, 0, 0.1)})
		if _, refused := errors.AsType[*solve.InputError](err); refused {
			return
		}
		result, err := cluster.Solve(t.Context(), nil, solve.Options{Effort: 0.01})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		if !result.Status.Answered() {
			if cluster.atRest() {
				t.Fatalf("%s\n%s", result.Reason, text)
			}
			return
		}
		p := plan{cluster, result, cluster.Report(result.Processors)}
		for _, r := range p.rollouts(p.model.decode(p.Processors)) {
			if !r.allowed.hasAll(r.nodes) || !strings.Contains(p.script(t), fmt.Sprintf("/%s'", r.name)) {
				t.Fatalf("%s cannot be patched onto %v\n%s", r, r.nodes, text)
			}
		}
	})
}

// atRest reports whether every pod runs, on a node that has room for it.
func (c *Cluster) atRest() bool {
	used := map[int]amounts{}
	for k := range c.nodes {
		used[k] = amounts{}
	}
	for _, movable := range []bool{true, false} {
		c.eachPlaced(movable, func(k int, _ *workload, p *pod) { used[k].add(p.request, 1) })
	}
	for k, n := range c.nodes {
		if !n.allocatable.covers(used[k], 1) {
			return false
		}
	}
	return !slices.ContainsFunc(c.workloads, func(w *workload) bool { return w.movable() && !w.running() })
}
