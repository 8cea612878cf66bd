package kube

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"

	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// anchored is a pod that stays on its node.
const anchored = small + ", volumes: [{name: v, ephemeral: {}}]"

func TestConstraintsDecideWherePodsGo(t *testing.T) {
	const (
		taint = "taints: [{key: gpu, effect: NoSchedule}]"
		port  = "containers: [{ports: [{hostPort: 80}], resources: {requests: {cpu: 1}}}]"
	)
	db := running("db", anchored, "a1")
	for name, c := range map[string]struct{ text, want string }{
		"packed":         {nodes("a1", "b1") + db + running("web", small, "b1"), "a1"},
		"tainted":        {nodeWith("a1", taint) + nodes("b1") + db + running("web", small, "b1"), "b1"},
		"tolerant":       {nodeWith("a1", taint) + nodes("b1") + db + running("web", small+", tolerations: [{operator: Exists}]", "b1"), "a1"},
		"cordoned":       {nodeWith("a1", "unschedulable: true") + nodes("b1") + db + running("web", small, "b1"), "b1"},
		"selected":       {nodes("a1", "b1") + db + running("web", small+", nodeSelector: {"+zoneLabel+": b}", "b1"), "b1"},
		"repelled":       {nodes("a1", "b1") + db + running("web", small+near("podAntiAffinity", "db", zoneLabel), "b1"), "b1"},
		"repelling":      {nodes("a1", "b1") + running("db", anchored+near("podAntiAffinity", "web", hostLabel), "a1") + running("web", small, "b1"), "b1"},
		"new, repelled":  {nodes("a1", "b1") + running("db", small, "a1") + manifest(kubeapi.KindDeployment, "web", 2, small+near("podAntiAffinity", "db", hostLabel)), "b1 b1"},
		"attracted":      {nodes("a1", "b1") + db + running("x", anchored, "b1") + manifest(kubeapi.KindDeployment, "web", 1, small+near("podAffinity", "x", hostLabel)), "b1"},
		"port taken":     {nodes("a1", "b1") + running("db", port+", schedulerName: x", "a1") + running("web", port, "b1"), "b1"},
		"zones are kept": {nodes("a1", "a2", "b1") + db + running("x", anchored, "a2") + running("web", small, "a1", "b1"), "a1 b1"},
		"uneven at rest": {nodes("a1", "b1") + running("web", small, "a1", "a1", "b1"), "a1 a1 b1"},
		"pending":        {nodes("a1", "b1") + running("web", small, "a1", ""), "a1 b1"},
	} {
		t.Run(name, func(t *testing.T) { same(t, solved(t, c.text, Settings{}).web(), c.want) })
	}
}

func TestSharingANodeTodayDoesNotLoosenTheZones(t *testing.T) {
	for name, today := range map[string][]string{
		"two zones":   {"a1", "a1", "a2", "b1", "b2", "b3"},
		"three zones": {"a1", "a1", "b1", "c1"},
	} {
		t.Run(name, func(t *testing.T) {
			text := nodes(slices.Compact(slices.Clone(today))...) + running("db", anchored, "a1") + running("web", small, today...) + running("job", small, "b1")
			p := solved(t, text, Settings{})
			zones := func(on string) []int {
				return slices.Sorted(slices.Values([]int{strings.Count(on, "a"), strings.Count(on, "b"), strings.Count(on, "c")}))
			}
			same(t, zones(p.web()), zones(strings.Join(today, " ")))
		})
	}
}

func TestUnevenCountsAreReservedAndCostedAtTheirWorst(t *testing.T) {
	text := nodes("a1", "b1") + running("db", anchored, "a1") + manifest(kubeapi.KindDeployment, "web", 3, small)
	r := solved(t, text, Settings{Traffic: saved(t, "from,to,bytes\nweb,db,1\n")}).report
	same(t, r.Patches, []kubeplan.Promise{{Workload: "default/web", Nodes: []string{"a1", "b1"}, Least: 1, Most: 2}})
	same(t, *r.After.CrossZone, 2.0/3)
}

func TestAnyNumberOfNewReplicasIsPlaced(t *testing.T) {
	const tiny = "containers: [{resources: {requests: {cpu: 10m, memory: 10Mi}}}]"
	names := []string{"a1", "b1", "a2", "c1", "a3", "b2"}
	for count := range names {
		for replicas := 1; replicas <= 13; replicas++ {
			p := solved(t, nodes(names[:count+1]...)+manifest(kubeapi.KindDeployment, "web", replicas, tiny), Settings{})
			same(t, p.report.Patches[0].Most, ceilDiv(replicas, count+1))
		}
	}
}

func TestNoPlanIsExplainedInTheWordsOfKubernetes(t *testing.T) {
	sized := func(cpu string) string { return "containers: [{resources: {requests: {cpu: " + cpu + "}}}]" }
	for text, want := range map[string]string{
		manifest(kubeapi.KindDeployment, "web", 3, small+", nodeSelector: {gone: x}"+spreadOver(zoneLabel, "maxSkew: 1, labelSelector: {}")): "" +
			"no node would admit a pod of default/web, as none matches its node selector",
		manifest(kubeapi.KindDeployment, "web", 3, small+spreadOver("rack", "maxSkew: 1, labelSelector: {}")): "has the label of its spread constraint",
		manifest(kubeapi.KindDeployment, "web", 9, sized("1")):                                                `the pods need 9 of "cpu" and the nodes hold 8`,
		manifest(kubeapi.KindDeployment, "processor", 1, sized("5")):                                          `workload "default/processor" fits nowhere`,
		manifest(kubeapi.KindDeployment, "web", 3, small+near("podAntiAffinity", "web", hostLabel)):           "needs a node for each of 3 pods",
	} {
		c, err := load(nodes("a1", "b1")+text, Settings{})
		same(t, err, nil)
		result, err := c.Solve(t.Context(), nil, solve.Options{})
		same(t, err, nil)
		same(t, result.Status, solve.Infeasible)
		contains(t, result.Reason, want)
	}
}

func TestCandidatesCarryTheirDaemons(t *testing.T) {
	prices := saved(t, `{per: month, nodes: [{price: 100}, {type: tiny, price: 1, add: 1, allocatable: {cpu: 600m, memory: 4Gi}},
		{type: mid, price: 30, add: 1, allocatable: {cpu: 1, memory: 4Gi}}]}`)
	p := solved(t, nodes("a1")+manifest(kubeapi.KindDaemonSet, "logs", 1, small)+running("web", small, "a1"), Settings{Prices: prices})
	same(t, p.report.Add, []kubeplan.NewNode{{Name: "new-2", Type: "mid", Zone: "a"}})
	same(t, p.report.After.NodePrice, 30)
	contains(t, p.script(t), `{"key":"placespan/node","operator":"In","values":["new-2"]}`)
}

func TestRolloutsGetThroughOrSaySo(t *testing.T) {
	dbs := nodes("a1", "a2", "a3") + running("db", anchored, "a1", "a2")
	apart := dbs + running("web", small+near("podAntiAffinity", "web", hostLabel), "a1", "a3")
	contains(t, solved(t, apart, Settings{}).script(t), `"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}`)
	spread := small + spreadOver(zoneLabel, "maxSkew: 1, labelSelector: {matchLabels: {app: web}}")
	contains(t, solved(t, nodes("a1", "a2", "b1", "b2")+running("db", anchored, "a1", "a2", "b1")+running("web", spread, "a1", "a2", "b2"), Settings{}).script(t), `"maxSurge":0`)
	strict := "---\n{kind: Deployment, metadata: {name: web}, spec: {strategy: {rollingUpdate: {maxUnavailable: 0}}}}\n"
	same(t, solved(t, apart+strict, Settings{}).report.Patches, []kubeplan.Promise{{Workload: "default/web", Nodes: []string{"a1", "a2"}, Least: 1, Most: 1, MayStall: true}})
}

func TestAPodIsPatchedAfterThePodThatItSeeks(t *testing.T) {
	seeks := func(app string) string { return small + near("podAffinity", app, hostLabel) }
	created := func(app, spec string) string { return manifest(kubeapi.KindDeployment, app, 1, spec) }
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"pair":          {running("a", seeks("b"), "b1") + running("b", small, "b1"), []string{"b", "a"}},
		"new chain":     {created("a", seeks("b")) + created("b", seeks("c")) + created("c", small), []string{"c", "b", "a"}},
		"mutual":        {running("a", seeks("b"), "b1") + running("b", seeks("a"), "b1"), nil},
		"new cycle":     {created("a", seeks("b")) + created("b", seeks("c")) + created("c", seeks("a")), nil},
		"never started": {created("a", seeks("b")) + created("b", seeks("gone")), nil},
	} {
		t.Run(name, func(t *testing.T) {
			var order []string
			for _, patch := range solved(t, nodes("a1", "b1")+running("db", anchored, "a1")+c.text, Settings{}).report.Patches {
				order = append(order, strings.TrimPrefix(patch.Workload, "default/"))
			}
			same(t, order, c.want)
		})
	}
}

func TestPatchKeepsTheUsersConstraintsAndCanBeTakenOut(t *testing.T) {
	own := `, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [` +
		`{matchExpressions: [{key: gpu, operator: DoesNotExist}]}, {matchFields: [{key: metadata.name, operator: In, values: ["it's"]}]}]}}}` +
		spreadOver(hostLabel, "maxSkew: 2, labelSelector: {matchLabels: {app: web}}")
	secret := "containers: [{env: [{name: KEY, value: hunter2}], args: [hunter2]}]"
	p := solved(t, nodes("a1", "a2")+manifest(kubeapi.KindDeployment, "web", 2, secret+own), Settings{})
	script := p.script(t)
	contains(t, script, `["it'\''s"]`)
	same(t, strings.Contains(script, "hunter2"), false)

	text, err := json.Marshal(p.patch(p.rollouts(p.model.decode(p.Processors))[0]).Spec)
	same(t, err, nil)
	var patched kubeapi.ControllerSpec
	same(t, json.Unmarshal(text, &patched), nil)
	same(t, patched.Template.Spec.Spreads[0].MaxSkew, 1)
	again := newPod(&patched.Template.Metadata, &patched.Template.Spec)
	text, _ = json.Marshal(again.nodeTerms())
	want, _ := json.Marshal(p.workloads[0].pod.nodeTerms())
	same(t, string(text), string(want))
	same(t, again.Spreads[0].MaxSkew, 2)
}

// Whatever the scheduler does within the promises, no node is overfull, no pod
// starts where it may not, and the plan is no worse than today.
func TestPromisesHoldOnRandomClusters(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		names := []string{"a1", "a2", "b1", "b2", "c1"}
		text, slots := nodeWith("a1", "unschedulable: true")+nodes(names[1:]...), slices.Repeat(names, 8)
		random.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
		for app := range 4 {
			count, name := 1+random.IntN(7), fmt.Sprint("s", app)
			spec := []string{small, small, anchored, small + spreadOver(zoneLabel, "maxSkew: 1, labelSelector: {matchLabels: {app: "+name+"}}")}[random.IntN(4)]
			text, slots = text+running(name, spec, slots[:count]...), slots[count:]
		}
		limit := 1 + random.IntN(12)
		p := solved(t, text, Settings{MaxMoves: &limit, Redundancy: []string{ZoneRedundancy, NoRedundancy}[seed%2],
			Traffic: saved(t, "from,to,bytes\ns0,s1,5\ns1,s2,3\ns2,s3,1\n")})
		today, err := place.Check(p.Problem(), p.model.encode(p.today()))
		if err != nil || p.Objective > today || p.report.Moved > limit {
			t.Errorf("seed %d: %v; cost %v against %v today, and %d moves of %d", seed, err, p.Objective, today, p.report.Moved, limit)
		}
		millicores := map[int]int64{}
		for i, pods := range p.model.decode(p.Processors) {
			w := p.workloads[i]
			for _, s := range stacks(pods) {
				if r := (rollout{workload: w, nodes: distinct(pods)}); w.moves(pods) {
					if p.nodes[s.at].Spec.Unschedulable || s.count > r.most() || s.count < w.replicas/len(r.nodes) || !p.admits(w, pods) {
						t.Errorf("seed %d: no patch puts %s on %v", seed, w, pods)
					}
					s.count = r.most()
				}
				if millicores[s.at] += int64(s.count) * w.pod.request[corev1.ResourceCPU]; millicores[s.at] > 4000 {
					t.Errorf("seed %d: %s may be overfull", seed, p.nodes[s.at].Name)
				}
			}
		}
	}
}

func TestCliquesCoverJustTheEdges(t *testing.T) {
	for seed := range uint64(200) {
		random, neighbours := rand.New(rand.NewPCG(seed, 0)), map[int][]int{}
		var want, got [6][6]bool
		for range random.IntN(30) {
			if a, b := random.IntN(6), random.IntN(6); a != b {
				neighbours[a], neighbours[b], want[a][b], want[b][a] = append(neighbours[a], b), append(neighbours[b], a), true, true
			}
		}
		for _, set := range cliques(neighbours) {
			for _, a := range set {
				for _, b := range set {
					got[a][b] = a != b
				}
			}
		}
		same(t, got, want)
	}
	same(t, cliques(map[int][]int{0: {1, 2}, 1: {0, 2}, 2: {1, 0}}), [][]int{{0, 1, 2}})
}

func TestWorkloadsThatNeedNearlyAllNodesArePlaced(t *testing.T) {
	const count = 3000
	names := make([]string, count)
	for k := range names {
		names[k] = fmt.Sprintf("%c%d", 'a'+k%3, k)
	}
	c, err := load(nodes(names...)+manifest(kubeapi.KindDeployment, "web", 3*count-7, small)+manifest(kubeapi.KindDeployment, "db", 3*count-7, small), Settings{})
	same(t, err, nil)
	result, err := c.Solve(t.Context(), nil, solve.Options{Effort: 0.01})
	same(t, err, nil)
	same(t, result.Status.Answered(), true)
}

func TestUnlikeReplicasStayAndCountAsTheyAre(t *testing.T) {
	grown := strings.Replace(running("web", strings.Replace(small, "500m", "2", 1), "a1"), "web-0", "web-9", 1)
	p := solved(t, nodes("a1")+running("web", small, "a1", "a1")+grown, Settings{})
	contains(t, fmt.Sprint(p.report.LeftAlone), "differ in their requests")
	same(t, p.Problem().Platform.Processors[0].Capacity["cpu"], 1)
}
