package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// inputFlag is a flag of every command that reads a problem.
type inputFlag struct {
	name, usage string
	value       *string
	offers      []string
	takesFile   bool
	heading     string
	// only is the list that a problem must have for the flag to apply, if any.
	only solve.List
}

// inputFlags binds a flag to each field of an input.
func inputFlags(in *format.Input) []inputFlag {
	return []inputFlag{
		{name: "on", value: &in.On, heading: platformFlags, takesFile: true,
			usage: "the `PLATFORM`: a file, or a preset such as 8, ring:8, mesh:3x4 or tree:6x8x4:100,10,1"},
		{name: "capacity", value: &in.Capacity, heading: platformFlags,
			usage: "`AMOUNTS` that each preset processor has, such as cores=32,memory=128Gi"},
		{name: "bandwidth", value: &in.Bandwidth, heading: platformFlags,
			usage: "the `VOLUME` that a preset's link carries in a unit of time (default 1; for WfFormat and DAX, no limit)"},
		{name: "latency", value: &in.Latency, heading: platformFlags,
			usage: "the `TIME` that a transfer waits at each of a preset's links"},
		{name: "size", value: &in.Size, heading: platformFlags, only: solve.Tasks,
			usage: "give a schedule's platform this `SIZE`, such as processors=8 or cores=8"},
		{name: "balance", value: &in.Balance, heading: platformFlags, only: solve.Modules,
			usage: "keep a placement's processors within this `SHARE` of an even load, such as 3%"},
		{name: "hosts", value: &in.Hosts, heading: mpiFlags, only: solve.Modules,
			usage: "the `HOSTS` of an MPI job, such as n[01-04] or a:8,b:16"},
		{name: "hostfile", value: &in.Hostfile, heading: mpiFlags, only: solve.Modules, takesFile: true,
			usage: "a `FILE` that lists the hosts of an MPI job"},
		{name: "slots", value: &in.Slots, heading: mpiFlags, only: solve.Modules,
			usage: "use `N` cores of each host"},
		{name: "cores-per-rank", value: &in.CoresPerRank, heading: mpiFlags, only: solve.Modules,
			usage: "give each MPI rank `N` cores (default 1)"},
		{name: "hwloc", value: &in.Hwloc, heading: mpiFlags, only: solve.Modules, takesFile: true,
			usage: "the XML `FILE` from lstopo that describes each host's cores"},
		{name: "topology", value: &in.Topology, heading: mpiFlags, only: solve.Modules, takesFile: true,
			usage: "Slurm's topology.conf, the `FILE` with the switches or blocks above the hosts"},
		{name: "traffic", value: &in.Traffic, heading: clusterFlags, only: solve.Modules, takesFile: true,
			usage: "the `FILE` with a cluster's traffic, from Prometheus or Jaeger, or as CSV"},
		{name: "prices", value: &in.Prices, heading: clusterFlags, only: solve.Modules, takesFile: true,
			usage: "the `FILE` with the prices of a cluster's nodes, and the node types that may be added"},
		{name: "routing", value: &in.Routing, heading: clusterFlags, only: solve.Modules, offers: []string{"even", "local"},
			usage: "the `WAY` that a cluster's calls find a replica: even (default), or local for the nearest"},
		{name: "keep-spread", value: &in.KeepSpread, heading: clusterFlags, only: solve.Modules, offers: []string{"zones", "nodes", "none"},
			usage: "keep a cluster's replicas as well spread as today over these `GROUPS`: zones (default), nodes or none"},
		{name: "headroom", value: &in.Headroom, heading: clusterFlags, only: solve.Modules,
			usage: "leave this `SHARE` of each cluster node's CPU and memory free (default 10%)"},
		{name: "may-move", value: &in.MayMove, heading: clusterFlags, only: solve.Modules, offers: format.MayMoveKinds(),
			usage: "let these `KINDS` of pod move too: " + strings.Join(format.MayMoveKinds(), ",")},
		{name: "max-moves", value: &in.MaxMoves, heading: clusterFlags, only: solve.Modules,
			usage: "move at most `N` of a cluster's pods"},
		{name: "move-cost", value: &in.MoveCost, heading: clusterFlags, only: solve.Modules,
			usage: "the `PRICE` of moving one of a cluster's pods (default 0.2% of the cheapest node)"},
		{name: "format", value: &in.Format, heading: readingFlags, offers: format.Names(),
			usage: "the problem's `FORMAT`, where its extension does not tell: " + strings.Join(format.Names(), ", ")},
		{name: "times", value: &in.Times, heading: readingFlags, only: solve.Tasks, takesFile: true,
			usage: "the `PATH` of the tasks' timings, such as .ninja_log, where the problem's file has none"},
		{name: "default-time", value: &in.DefaultTime, heading: readingFlags, only: solve.Tasks,
			usage: "the `TIME` of a task without a timing (default the median of the others)"},
		{name: "negative", value: &in.Negative, heading: readingFlags, offers: []string{"error", "zero"},
			usage: "the `RULE` for negative, infinite and NaN numbers: error (default), or zero to read them as 0"},
	}
}

// inputPaths returns what may name a file or folder to be read beside the problem.
func inputPaths(in format.Input) (paths []string) {
	for _, flag := range inputFlags(&in) {
		if flag.takesFile {
			paths = append(paths, *flag.value)
		}
	}
	return paths
}

func addInputFlags(cmd *cobra.Command, in *format.Input) {
	cmd.Flags().SortFlags = false
	for _, flag := range inputFlags(in) {
		flag.addTo(cmd)
	}
}

func (f inputFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(f.value, f.name, "", f.usage)
	listUnder(cmd, f.heading, f.name)
	switch {
	case f.name == "on":
		completeWith(cmd, f.name, completePlatform)
	case !f.takesFile:
		offer(cmd, f.name, f.offers...)
	}
}

// withRecorded returns the input that a result recorded, with the flags of this
// command line in place of its own. A new platform drops the old one's settings,
// and a new capacity drops a size that would overrule it.
func withRecorded(cmd *cobra.Command, recorded format.Input) format.Input {
	if on := cmd.Flag("on"); on.Changed && on.Value.String() != recorded.On {
		recorded.Capacity, recorded.Bandwidth, recorded.Latency, recorded.Size = "", "", "", ""
	}
	if capacity := cmd.Flag("capacity"); capacity.Changed && capacity.Value.String() != recorded.Capacity && !strings.HasPrefix(recorded.Size, "processors=") {
		recorded.Size = ""
	}
	switch changed := cmd.Flags().Changed; {
	case changed("on"):
		recorded.Machines = format.Machines{}
	case changed("hosts") || changed("hostfile"):
		recorded.On, recorded.Capacity, recorded.Bandwidth, recorded.Latency = "", "", "", ""
		recorded.Hosts, recorded.Hostfile = "", ""
	}
	for _, flag := range inputFlags(&recorded) {
		if given := cmd.Flag(flag.name); given.Changed {
			*flag.value = given.Value.String()
		}
	}
	return recorded
}

// untypedFlags names the flags that an input has, and this command line does not.
func untypedFlags(cmd *cobra.Command, in format.Input) (names []string) {
	for _, flag := range inputFlags(&in) {
		if *flag.value != "" && !cmd.Flag(flag.name).Changed {
			names = append(names, "--"+flag.name)
		}
	}
	return names
}
