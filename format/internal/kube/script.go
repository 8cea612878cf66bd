package kube

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/placespan/placespan/internal/display"
)

const preamble = `#!/bin/sh
# Each patch restarts the pods of one workload, and ties them to the nodes named above it.
# If those fail, the pods stay Pending until "kubectl rollout undo" or a new plan.
# Arguments go to kubectl, as in: sh patches.sh --context staging --dry-run=server
set -eu

# Only kubectl patch takes --dry-run.
dry_run=none
for argument; do
	shift
	case $argument in
	--dry-run) dry_run=client ;;
	--dry-run=*) dry_run=${argument#*=} ;;
	*) set -- "$@" "$argument" ;;
	esac
done

# The next rollout may need the room that this one frees.
await() {
	case $dry_run in
	client | server) ;;
	*) kubectl rollout status "$@" ;;
	esac
}

# Pods that are tied to a missing node never start, so nothing is patched in another cluster, or in one that has changed.
require_nodes() {
	open=$(kubectl "$@" get nodes --field-selector spec.unschedulable=false \
		--output 'jsonpath={range .items[*]}{.metadata.name}{"\n"}{.metadata.labels.placespan/node}{"\n"}{end}')
	missing=$({ printf '%s\n' "$open" END; cat; } | awk 'planned && !open[$0]; $0 == "END" { planned = 1 } { open[$0] = 1 }')
	[ -n "$missing" ] || return 0
	echo "These planned nodes are missing or cordoned:" $missing >&2
	echo "Check the context, add and label any new nodes, or plan again." >&2
	case $dry_run in
	client | server) ;;
	*) exit 1 ;;
	esac
}
`

// WritePatches writes a shell script that applies an answer of [Cluster.Solve].
func (c *Cluster) WritePatches(w io.Writer, processors []int) error {
	out, pods := bufio.NewWriter(w), c.model.decode(processors)
	comment := func(format string, args ...any) {
		fmt.Fprintln(out, "#", display.Printable(fmt.Sprintf(format, args...)))
	}
	fmt.Fprintf(out, "%s", preamble)
	add, canGo := c.nodeChanges(pods)
	for _, n := range add {
		fmt.Fprintln(out)
		comment("First add a node of type %s%s, and: kubectl label node NAME %s=%s", n.Type, inZone(n.Zone), newNodeLabel, n.Name)
	}
	rollouts := c.rollouts(pods)
	if len(rollouts) > 0 {
		fmt.Fprintf(out, "\nrequire_nodes \"$@\" <<'END'\n%s\nEND\n", strings.Join(c.targets(rollouts), "\n"))
	}
	for _, r := range rollouts {
		text, err := json.Marshal(c.patch(r), json.Deterministic(true))
		if err != nil {
			return err
		}
		fmt.Fprintln(out)
		comment("%s", c.promise(r))
		target := shellQuote(strings.ToLower(r.kind) + "/" + r.name)
		if r.origin.Namespace != "" { // otherwise it is that of the context, as when the manifest was applied
			target += " --namespace " + shellQuote(r.namespace)
		}
		fmt.Fprintln(out, `kubectl "$@" patch`, target, `--dry-run="$dry_run" --type merge --patch`, shellQuote(string(text)))
		if !r.mayStall { // it may get its room from a later one
			fmt.Fprintln(out, `await "$@"`, target)
		}
	}
	if len(canGo) > 0 {
		fmt.Fprintln(out)
		comment("Once the rollouts are done, these nodes can go:")
	}
	for _, name := range canGo {
		comment("  kubectl drain --ignore-daemonsets %s", name)
	}
	return out.Flush()
}

// targets returns the names of the nodes that get pods. Those are in lower case, so none ends a here-document.
func (c *Cluster) targets(rollouts []*rollout) (names []string) {
	for _, r := range rollouts {
		for _, k := range r.nodes {
			names = append(names, c.nodes[k].Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func inZone(zone string) string {
	if zone == "" {
		return ""
	}
	return " in " + zone
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
