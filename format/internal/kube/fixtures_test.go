package kube

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// small is the containers of a pod that takes an eighth of a node.
const small = "containers: [{resources: {requests: {cpu: 500m, memory: 1Gi}}}]"

// nodes have 4 cores, and the first letter of the name as their zone.
func nodes(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		text.WriteString(nodeWith(name, ""))
	}
	return text.String()
}

func nodeWith(name, spec string) string {
	return fmt.Sprintf("---\n{kind: Node, metadata: {name: %s, labels: {%s: %c}}, spec: {%s}, status: {allocatable: {cpu: 4, memory: 8Gi}}}\n",
		name, zoneLabel, name[0], spec)
}

// running is the pods of a Deployment.
func running(app, spec string, on ...string) (text string) {
	for i, node := range on {
		text += fmt.Sprintf("---\n{kind: Pod, metadata: {name: %s-%d, labels: {app: %[1]s, pod-template-hash: h}, "+
			"ownerReferences: [{kind: ReplicaSet, name: %[1]s-h, controller: true}]}, spec: {nodeName: %[3]q, %s}}\n", app, i, node, spec)
	}
	return text
}

func manifest(kind, app string, replicas int, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {replicas: %d, template: {metadata: {labels: {app: %[2]s}}, spec: {%[4]s}}}}\n",
		kind, app, replicas, spec)
}

// near is a required podAffinity or podAntiAffinity.
func near(kind, app, label string) string {
	return fmt.Sprintf(", affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}", kind, label, app)
}

func spreadOver(label, more string) string {
	return fmt.Sprintf(", topologySpreadConstraints: [{topologyKey: %s, whenUnsatisfiable: DoNotSchedule, %s}]", label, more)
}

func load(text string, s Settings) (*Cluster, error) {
	if s.Redundancy == "" {
		s.Redundancy = ZoneRedundancy
	}
	return Read(&source.File{Name: "f.yaml", Text: text}, s)
}

// plan is a solved cluster.
type plan struct {
	*Cluster
	*place.Result
	report *kubeplan.Report
}

func solved(t *testing.T, text string, s Settings) plan {
	t.Helper()
	c, err := load(text, s)
	if err != nil {
		t.Fatal(err)
	}
	result, err := c.Solve(t.Context(), nil, solve.Options{Seed: 1, Effort: 0.3})
	if err != nil || !result.Status.Answered() {
		t.Fatalf("%v, %+v\n%s", err, result, text)
	}
	return plan{c, result, c.Report(result.Processors)}
}

// web lists the nodes of the pods of the workload named web.
func (p plan) web() string {
	var on []string
	for i, pods := range p.model.decode(p.Processors) {
		for _, k := range pods {
			if p.workloads[i].name == "web" {
				on = append(on, p.nodes[k].Name)
			}
		}
	}
	return strings.Join(on, " ")
}

func (p plan) script(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	same(t, p.WritePatches(&text, p.Processors), nil)
	return text.String()
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "side")
	same(t, os.WriteFile(path, []byte(text), 0o600), nil)
	return path
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("got  %s\nwant %s in it", text, want)
	}
}
