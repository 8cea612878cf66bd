package kube

import (
	"regexp"
	"slices"
	"strings"
)

var clusterWords = strings.NewReplacer(
	"modules", "pods", "module", "workload", "replica", "pod", "processor", "node", "max_moves", "--max-moves",
)

// explain puts the reason why there is no answer in the words of Kubernetes.
func (c *Cluster) explain(reason string) string {
	if i := slices.IndexFunc(c.workloads, func(w *workload) bool { return w.movable() && w.barred != "" }); i >= 0 {
		return "no node would admit a pod of " + c.workloads[i].String() + ", as " + c.workloads[i].barred
	}
	reason = regexp.MustCompile(`"(\\.|[^"\\])*"|[^"]+`).ReplaceAllStringFunc(reason, func(part string) string {
		if part[0] == '"' { // a name
			return part
		}
		return clusterWords.Replace(part)
	})
	return reason + ". A node's room is what DaemonSets, the pods that stay and --headroom leave; --prices can offer new nodes"
}
