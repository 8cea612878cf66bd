package kube

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// bait would have web move from b2: to a1 if it may leave its zone, and else to b1.
func bait(t *testing.T, web string, waived ...string) plan {
	t.Helper()
	return solved(t, nodes("a1", "b1", "b2")+running("db", anchored, "a1")+running("zoo", anchored, "b1")+web,
		Settings{MayMove: waived, Traffic: saved(t, "from,to,bytes\nweb,db,9\n")})
}

func TestPodsStayWithinReachOfTheirVolumes(t *testing.T) {
	const claiming = small + ", volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"
	disk := func(labels, spec string) string {
		return fmt.Sprintf("---\n{kind: PersistentVolume, metadata: {name: pv, labels: {%s}}, spec: {claimRef: {namespace: default, name: data}, %s}}\n", labels, spec)
	}
	in := func(label, value string) string {
		return fmt.Sprintf(", nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}", label, value)
	}
	for name, c := range map[string]struct{ more, want string }{
		"not in the input":   {"", "b2"},
		"of another claim":   {strings.Replace(disk("", "csi: {}"), "default", "other", 1), "b2"},
		"local":              {disk("", "local: {path: /d}"+in(hostLabel, "b2")), "b2"},
		"a folder of a node": {disk("", "hostPath: {path: /d}"), "b2"},
		"by a local driver":  {disk("", "csi: {}"+in(hostLabel, "b2")), "b2"},
		"zonal":              {disk("", "csi: {}"+in(zoneLabel, "b")), "b1"},
		"zonal by its label": {disk(zoneLabel+": b__c", "csi: {}"), "b1"},
		"reached from all":   {disk("", "nfs: {}"), "a1"},
		"shared on one node": {disk("", "csi: {}") + running("web2", claiming, "b2"), "b2"},
		"shared among nodes": {disk("", "csi: {}, accessModes: [ReadWriteMany]") + running("web2", claiming, "b2"), "a1"},
	} {
		t.Run(name, func(t *testing.T) {
			text := running("web", claiming, "b2") + c.more
			same(t, bait(t, text).web(), "b2")
			same(t, bait(t, text, "volumes").web(), c.want)
		})
	}
	// The new pod cannot attach the disk while the old one has it.
	same(t, bait(t, running("web", claiming, "b2")+disk("", "csi: {}"), "volumes").report.Patches[0].MayStall, true)
}

func TestOnePodsAnnotationHoldsItsWorkload(t *testing.T) {
	web := strings.Replace(running("web", small, "b2", "b2"), "web-1,", "web-1, annotations: {karpenter.sh/do-not-disrupt: true},", 1)
	same(t, bait(t, web).web(), "b2 b2")
}

func TestPodsKeepTheirArchitecture(t *testing.T) {
	const arch = "kubernetes.io/arch"
	built := func(name, kind string) string {
		return strings.Replace(nodes(name), "labels: {", "labels: {"+arch+": "+kind+", ", 1)
	}
	text := built("a1", "arm64") + built("b1", "amd64") + running("db", anchored, "a1")
	either := ", affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" +
		"{matchExpressions: [{key: " + arch + ", operator: In, values: [amd64, arm64]}]}]}}}"
	same(t, solved(t, text+running("web", small, "b1"), Settings{}).web(), "b1")
	same(t, solved(t, text+running("web", small+either, "b1"), Settings{}).web(), "a1")
}

func TestNoPodIsPinnedToAClosedNode(t *testing.T) {
	for _, spec := range []string{"unschedulable: true", "taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]"} {
		text := nodeWith("a1", spec) + nodes("b1") + running("db", anchored, "a1") + running("web", small+", tolerations: [{operator: Exists}]", "b1")
		same(t, solved(t, text, Settings{}).web(), "b1")
	}
}

func TestRolloutsKeepDisruptionBudgets(t *testing.T) {
	budget := func(spec, status string) string {
		return fmt.Sprintf("---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {selector: {matchLabels: {app: web}}, %s}, status: {%s}}\n", spec, status)
	}
	strategy := func(text string) string {
		return "---\n{kind: Deployment, metadata: {name: web}, spec: {strategy: {" + text + "}}}\n"
	}
	one, four := running("web", small, "b2"), running("web", small, "b2", "b2", "b2", "b2")
	for name, c := range map[string]struct {
		text  string
		moves bool
	}{
		"surges":           {one + budget("minAvailable: 1", ""), true},
		"is recreated":     {one + budget("minAvailable: 1", "") + strategy("type: Recreate"), false},
		"a quarter is one": {four + budget("minAvailable: 75%", ""), true},
		"none to spare":    {four + budget("maxUnavailable: 0", ""), false},
		"one is not ready": {four + budget("maxUnavailable: 1", "observedGeneration: 1, disruptionsAllowed: 0"), false},
		"half at a time":   {four + budget("maxUnavailable: 1", "") + strategy("rollingUpdate: {maxUnavailable: 50%}"), false},
	} {
		t.Run(name, func(t *testing.T) {
			same(t, len(bait(t, c.text).report.Patches) > 0, c.moves)
			same(t, len(bait(t, c.text, "over-budget", "downtime").report.Patches), 1)
		})
	}
	apart := nodes("a1", "a2", "a3") + running("db", anchored, "a1", "a2") + running("web", small+near("podAntiAffinity", "web", hostLabel), "a1", "a3")
	same(t, solved(t, apart+budget("minAvailable: 2", ""), Settings{}).report.Patches[0].InPlace, false)
}

func TestNoWorkloadIsStoppedWhole(t *testing.T) {
	stateful := strings.NewReplacer("ReplicaSet", kubeapi.KindStatefulSet, "web-h", "web").Replace
	for _, text := range []string{
		stateful(running("web", small, "b2")),
		running("web", small, "b2", "b2") + "---\n{kind: Deployment, metadata: {name: web}, spec: {strategy: {type: Recreate}}}\n",
		running("web", small, "b2") + "---\n{kind: Deployment, metadata: {name: web}, spec: {strategy: {rollingUpdate: {maxUnavailable: 1}}}}\n",
	} {
		same(t, len(bait(t, text).report.Patches), 0)
		same(t, len(bait(t, text, "downtime").report.Patches), 1)
	}
	same(t, len(bait(t, stateful(running("web", small, "b2", "b2"))).report.Patches), 1)
}
