// Package kubeplan describes what the patches of a Kubernetes plan bring about.
// It is plain data, which format.Problem.ClusterReport returns and a JSON result holds.
package kubeplan

import (
	"strconv"
	"strings"
)

// Report is what applying a plan's patches brings about.
type Report struct {
	// Unit is that of the prices, such as "per month", or "cores" if none were given.
	Unit   string  `json:"unit"`
	Before Figures `json:"before"`
	After  Figures `json:"after"`
	// Moved counts the pods that change their node, and Restarted all running pods of the patched workloads.
	Moved     int         `json:"moved"`
	Restarted int         `json:"restarted"`
	CanGo     []string    `json:"nodes_that_can_go"`
	Add       []NewNode   `json:"nodes_to_add"`
	Patches   []Promise   `json:"patches"`
	LeftAlone []LeftAlone `json:"left_alone"`
}

// Figures describes a cluster. Those of traffic are nil where they are not known.
type Figures struct {
	Nodes     int     `json:"nodes"`
	NodePrice float64 `json:"node_price"`
	// CrossZone and CrossNode are shares of the traffic. Where a promise leaves
	// the scheduler a choice, they are upper bounds.
	CrossZone    *float64 `json:"cross_zone,omitzero"`
	CrossNode    *float64 `json:"cross_node,omitzero"`
	TrafficPrice *float64 `json:"traffic_price,omitzero"`
}

// NewNode is a candidate that the plan uses.
type NewNode struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Zone string `json:"zone,omitzero"`
}

// Promise is what a patch guarantees: each of the nodes gets from Least to Most of the pods, and no other gets any.
type Promise struct {
	Workload string   `json:"workload"`
	Nodes    []string `json:"nodes"`
	Least    int      `json:"least"`
	Most     int      `json:"most"`
	// InPlace is set if the patch has the rollout stop a pod before it starts one.
	InPlace bool `json:"in_place,omitzero"`
	// MayStall is set if the rollout may wait for room that only deleting an old pod can make.
	MayStall bool `json:"may_stall,omitzero"`
}

// String words the promise, as in "shop/web: 2 on each of a1, b1".
func (p Promise) String() string {
	count := strconv.Itoa(p.Least)
	if p.Most > p.Least {
		count += " or " + strconv.Itoa(p.Most)
	}
	if count += " on "; len(p.Nodes) > 1 {
		count += "each of "
	}
	text := p.Workload + ": " + count + strings.Join(p.Nodes, ", ")
	switch {
	case p.InPlace:
		text += "; stops a pod before it starts one"
	case p.MayStall:
		text += "; if a new pod stays Pending, delete an old one"
	}
	return text
}

// LeftAlone is the workloads that no plan may move, for one reason.
type LeftAlone struct {
	Reason    string   `json:"reason"`
	Workloads []string `json:"workloads"`
}
