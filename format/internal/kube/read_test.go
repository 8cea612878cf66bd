package kube

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

func TestRequestsAreTheSchedulers(t *testing.T) {
	const one = "{resources: {requests: {cpu: 1}}}"
	for spec, millicores := range map[string]int64{
		"containers: [" + one + ", " + one + "]":                                         2000,
		"containers: [{resources: {limits: {cpu: 0.25}}}]":                               250,
		"containers: [" + one + "], initContainers: [{resources: {requests: {cpu: 3}}}]": 3000,
		"containers: [" + one + "], overhead: {cpu: 10m}":                                1010,
		"containers: [" + one + "], resources: {requests: {cpu: 2}}":                     2000,
		"containers: [" + one + "], resources: {limits: {cpu: 2}}":                       1000,
		"containers: [{}]": 100,
		"containers: [" + one + "], initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 2}}}]": 3000,
	} {
		same(t, solved(t, nodes("a1")+manifest(kubeapi.KindDeployment, "web", 1, spec), Settings{}).workloads[0].pod.demand["cpu"], millicores)
	}
}

func TestRoomIsWhatOthersLeave(t *testing.T) {
	text := nodes("a1") + manifest(kubeapi.KindDaemonSet, "logs", 1, small) + running("web", small, "a1") +
		"---\n{kind: Pod, metadata: {name: done}, spec: {nodeName: a1, " + small + "}, status: {phase: Succeeded}}\n"
	capacity := solved(t, text, Settings{Headroom: 0.25}).Problem().Platform.Processors[0].Capacity
	same(t, fmt.Sprint(capacity["cpu"], capacity["pods"]), "2.5 109")
	same(t, solved(t, text, Settings{Headroom: 0.99}).Problem().Platform.Processors[0].Capacity["cpu"], 0.5)
}

func TestWhatCannotBeHonouredStays(t *testing.T) {
	for spec, reason := range map[string]string{
		small + ", volumes: [{name: v, persistentVolumeClaim: {claimName: v}}]": "volume",
		small + ", volumes: [{name: v, emptyDir: {}}]":                          "--may-move empty-dir",
		small + ", volumes: [{name: v, hostPath: {path: /}}]":                   "--may-move host-path",
		small + ", schedulerName: other":                                        "another scheduler",
		small + ", nodeSelector: {gone: x}":                                     "no node would admit",
		small + near("podAffinity", "web", zoneLabel):                           "its own pods",
		small + spreadOver(zoneLabel, "maxSkew: 1, labelSelector: {}"):          "several workloads",
		"containers: [{}]": "--may-move no-requests",
	} {
		p := solved(t, nodes("a1", "a2")+running("web", spec, "a1")+running("zoo", small, "a2"), Settings{})
		contains(t, fmt.Sprint(p.report.LeftAlone), reason)
		same(t, p.web(), "a1")
	}
	p := solved(t, nodes("a1", "a2")+running("x", "containers: [{}]", "a1")+running("y", "containers: [{}]", "a2"), Settings{MayMove: []string{"no-requests"}})
	same(t, len(p.report.CanGo), 1)
}

func TestFaultsNameTheirPlaceAndNoSecret(t *testing.T) {
	web := nodes("a1") + running("web", small, "a1")
	for _, c := range []struct{ text, prices, traffic, want string }{
		{text: running("web", small, "a1"), want: "there are no nodes"},
		{text: nodes("a1"), want: "nothing to place"},
		{text: web + nodes("a1"), want: `f.yaml:6: Node "a1" stands twice, first at f.yaml:2`},
		{text: web + "---\nhunter2\n", want: "f.yaml:6: this is not a Kubernetes object"},
		{text: web + "---\nkind: Secret\nstringData: {password: *hunter2}\n", want: "f.yaml:7: this is not valid YAML"},
		{text: web + running("db", "containers: {env: hunter2}", "a1"), want: "f.yaml:6: spec.containers has the wrong form; give a list"},
		{text: web + running("db", "overhead: {cpu: 1e999999999}", "a1"), want: `f.yaml:6: spec.overhead.cpu is "1e999999999"; give a quantity`},
		{text: web + manifest(kubeapi.KindDeployment, "$(reboot)", 1, small), want: "has no valid name"},
		{text: web + manifest("deployment", "db", 1, small), want: "write it as Deployment"},
		{text: web + manifest(kubeapi.KindDeployment, "many", 2e9, small), want: "past the limit"},
		{text: web + "---\nkind: Service\nspec: {}\nkind: Deployment\n", want: "f.yaml:8: this object has a second kind"},
		{text: web + "---\nkind: Deployment\nspec:\n  replicas: {{ .Values.count }}\n", want: "f.yaml:8: this is a template"},
		{text: web + "---\n{kind: Deployment, metadata: {name: db}, spec: {replicas: 3}}\n", want: "has no spec.template.spec.containers"},
		{text: web + "---\n{kind: Deployment, metadata: {name: db}, status: {readyReplicas: 1}}\n", want: "is running, and its pods are not in the input"},
		{text: web + "---\nkind: Deployment\nspec:\n  replica: 3\n", want: "f.yaml:8: Kubernetes has no spec.replica; write it as spec.replicas"},
		{text: web + manifest(kubeapi.KindDeployment, "db", 1, small+", nodeselector: {a: b}"), want: "write it as spec.template.spec.nodeSelector"},
		{text: web + manifest(kubeapi.KindDeployment, "db", 1, "containers: [{}, {limits: {cpu: 1}}]"), want: "write it as spec.template.spec.containers.resources.limits"},
		{text: web, prices: "{per: month, nodes: [{type: big, price: 1}]}", want: `the node "a1", of type "", has no price`},
		{text: web, prices: "{per: month, nodes: [{prize: 1}]}", want: `did you mean "price"?`},
		{text: web, traffic: "from,to,bytes\nwbe,web,1\n", want: `none is named "wbe"; did you mean "default/web"?`},
		{text: web, traffic: `{"status": "error", "error": "parse error"}`, want: "the query failed"},
		{text: web, traffic: `[{"parent": "web", "child": "web", "callCount": 1}]`, prices: "{per: hour, cross_zone_gb: 1, nodes: [{price: 1}]}", want: "counts of calls"},
	} {
		var s Settings
		if c.prices != "" {
			s.Prices = saved(t, c.prices)
		}
		if c.traffic != "" {
			s.Traffic = saved(t, c.traffic)
		}
		_, err := load(c.text, s)
		if _, ok := errors.AsType[*solve.InputError](err); !ok || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestTheUsersOwnKeysAreNeverMisplaced(t *testing.T) {
	spec := "nodeSelector: {}, containers: [{env: [{valueFrom: {resourceFieldRef: {resource: x}}}]}], volumes: [{name: v, configMap: {replica: {limit: 1}}}]"
	same(t, solved(t, nodes("a1")+manifest(kubeapi.KindDeployment, "web", 1, spec), Settings{}).web(), "a1")
}

func TestOtherKindsAreNamed(t *testing.T) {
	p := solved(t, nodes("a1")+running("web", small, "a1")+manifest("Deploymnt", "a", 1, small)+"---\n[{kind: Service}, {kind: Service}]\n", Settings{})
	same(t, p.Notes[0], `objects of these kinds are passed over: "Deploymnt", "Service"`)
}

func TestTrafficOfEachKind(t *testing.T) {
	series := func(labels, samples string) string {
		return `{"metric": {"source_workload": "web", "source_workload_namespace": "default", "destination_workload": "db"` + labels + `}, ` + samples + `}`
	}
	answer := func(all ...string) string { return `{"data": {"result": [` + strings.Join(all, ",") + `]}}` }
	text := nodes("a1") + running("web", small, "a1") + running("db", small, "a1")
	for _, traffic := range []string{
		"Source;Destination;Bytes\nWeb;db.default.svc.cluster.local;6\n",
		`{"data": [{"parent": "web.default", "child": "db", "callCount": 6}], "errors": null}`,
		answer(series(`, "reporter": "source"`, `"value": [1, "4"]`), series(`, "reporter": "source"`, `"value": [1, "2"]`),
			series(`, "reporter": "destination"`, `"value": [1, "5.9"]`)),
		answer(series(`, "__name__": "istio_request_bytes_sum"`, `"values": [[0, "900"], [10, "1000"], [20, "20"]]`)),
		answer(series("", `"values": [[0, "4"], [10, "4"]]`), series("", `"values": [[10, "4"]]`)),
	} {
		same(t, solved(t, text, Settings{Traffic: saved(t, traffic)}).flows, []flow{{1, 0, 6}})
	}
	p := solved(t, text, Settings{Traffic: saved(t, "from,to,bytes\nweb,db,3\nunknown,web,1\n")})
	contains(t, p.Notes[0], "25% of the traffic is left out, since no placed workload is named unknown")
}

func TestPublicSamples(t *testing.T) {
	const folder = "../../../../shared/data/formats/kubernetes/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	input, err := source.OpenAll([]string{folder + "kurl-cluster", folder + "online-boutique.yaml"})
	same(t, err, nil)
	c, err := Read(input, Settings{Redundancy: ZoneRedundancy})
	if err != nil {
		t.Fatal(err)
	}
	result, err := c.Solve(t.Context(), nil, solve.Options{Effort: 0.1})
	same(t, err, nil)
	report := c.Report(result.Processors)
	same(t, []int{len(report.Patches), report.Moved, len(report.CanGo)}, []int{12, 0, 0})
}
