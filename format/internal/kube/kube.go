// Package kube plans where the pods of a Kubernetes cluster run. It takes
// the objects that package kubeapi reads, and writes the patches that bring a plan about.
//
// A workload is a module, and a node a processor. Requests, selectors and
// taints are judged by Kubernetes' own libraries. Nothing here reaches a cluster.
package kube

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// The values of [Settings.Redundancy]: over what a workload stays as well spread as it is today.
const (
	ZoneRedundancy = "zones"
	NodeRedundancy = "nodes"
	NoRedundancy   = "none"
)

// Settings is what the user said about a cluster.
type Settings struct {
	// Traffic and Prices are the paths of files, or empty.
	Traffic, Prices string
	Routing         platform.Routing
	Redundancy      string
	// Headroom is the share of each node's CPU and memory that a plan does not fill.
	Headroom float64
	// MayMove has words of [Waivers].
	MayMove []string
	// MaxMoves and MoveCost may be nil.
	MaxMoves *int
	MoveCost *float64
}

// Cluster is nodes and workloads, with the placement problem that they make.
type Cluster struct {
	// Notes tell the user what was assumed or left out.
	Notes    []string
	Unusable source.Unusable

	settings Settings
	// nodes has the existing ones first.
	nodes     []*node
	existing  int
	nodeNames *names.Index
	everyNode *nodeSet
	groupings map[string]*grouping
	zoned     bool
	workloads []*workload
	directory directory
	bonds     []bond
	flows     []flow
	weights
	model *model
}

// Problem returns the placement problem. [Cluster.Solve] keeps to those of its answers that can be applied.
func (c *Cluster) Problem() *place.Problem { return c.model.problem }

// Read reads a file, or the files of a folder.
func Read(input *source.File, settings Settings) (*Cluster, error) {
	objects, otherKinds, err := kubeapi.Read(input)
	if err != nil {
		return nil, err
	}
	c := &Cluster{settings: settings, groupings: map[string]*grouping{}}
	if len(otherKinds) > 0 {
		c.notef("objects of these kinds are passed over: %s", display.Some(otherKinds, namedInNote))
	}
	if err := c.addNodes(input, objects); err != nil {
		return nil, err
	}
	if err := c.gather(objects); err != nil {
		return nil, err
	}
	c.bindDisks(objects)
	if err := c.applyBudgets(objects); err != nil {
		return nil, err
	}
	if err := c.constrain(); err != nil {
		return nil, err
	}
	c.measureRoom()
	if err := c.readTraffic(); err != nil {
		return nil, err
	}
	c.weigh()
	if c.model = c.compile(make([]shape, len(c.workloads))); len(c.Problem().Modules) == 0 {
		if i := slices.IndexFunc(c.workloads, func(w *workload) bool { return w.held != "" }); i >= 0 {
			return nil, c.workloads[i].origin.Errorf("cannot be placed, and there is nothing else to plan: %s", c.workloads[i].held)
		}
		return nil, input.Errorf(source.Nowhere, "there is nothing to place; add manifests, or the output of kubectl get pods -A -o json")
	}
	c.noteAssumptions()
	return c, nil
}

func (c *Cluster) addNodes(input *source.File, objects []*kubeapi.Object) error {
	for _, o := range objects {
		if o.Kind == kubeapi.KindNode {
			if err := c.addNode(o); err != nil {
				return err
			}
		}
	}
	slices.SortFunc(c.nodes, func(a, b *node) int { return strings.Compare(a.Name, b.Name) })
	c.existing = len(c.nodes)
	if err := c.readPrices(); err != nil {
		return err
	}
	if len(c.nodes) == 0 {
		return input.Errorf(source.Nowhere, "there are no nodes; add the output of kubectl get nodes -o json, or node types to add with --prices")
	}
	hosts := names.New("node", len(c.nodes))
	c.everyNode = newNodeSet(nil)
	for k, n := range c.nodes {
		c.everyNode.nodes = append(c.everyNode.nodes, k)
		if _, added := hosts.Add(n.Labels[hostLabel]); !added {
			return input.Errorf(source.Nowhere, "two nodes have the label %s=%s; patches need it to tell them apart", hostLabel, source.Quote(n.Labels[hostLabel]))
		}
	}
	c.nodeNames = names.Of("node", c.nodes, func(n **node) string { return (*n).Name })
	c.zoned = c.by(zoneLabel).groups > 1
	return input.Within(source.Nowhere, len(c.nodes), solve.MaxProcessors, "nodes")
}

// namedInNote is how many names of a list a note gives.
const namedInNote = 3

func (c *Cluster) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *Cluster) noteAssumptions() {
	var unsized, preferring, unplanned int
	for _, w := range c.workloads {
		if !w.pod.request.covers(w.pod.demand, 1) {
			unsized += w.replicas
		}
		if w.movable() && w.pod.hasPreferences() {
			preferring++
		}
		if w.held != "" {
			unplanned += w.replicas - len(w.today)
		}
	}
	if unsized > 0 {
		c.notef("a missing request counts as 100m of CPU or 200Mi of memory (%s)", display.Count(unsized, "pod"))
	}
	if preferring > 0 {
		c.notef("preferred affinities and ScheduleAnyway spreads are not weighed (%s)", display.Count(preferring, "workload"))
	}
	if unplanned > 0 {
		c.notef("no room is kept for %s, left alone and on none of the nodes", display.Count(unplanned, "pod"))
	}
	if len(c.directory.inNamespace["kube-system"]) == 0 && c.existing > 0 {
		c.notef("the input has nothing of kube-system; a node that can go may hold pods that the input lacks")
	}
	if !c.zoned && len(c.flows) > 0 {
		c.notef("the nodes are not in several zones, so traffic between nodes is what counts")
	}
}
