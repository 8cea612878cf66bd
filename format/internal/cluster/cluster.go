// Package cluster turns hosts, their cores and their switches into a platform
// for MPI ranks, and a placement on it into files that launchers read.
//
// A processor is a run of cores that are all equally near: a host, or the part
// of one that shares a package, memory and cache. Ranks fill it in their order.
package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/placespan/placespan/format/internal/hostlist"
	"github.com/placespan/placespan/format/internal/hwloc"
	"github.com/placespan/placespan/format/internal/slurm"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// hostLevel is far above the inner levels, as the network is what a job waits
// for. Each level of switches adds as much again, for two more links.
var hostLevel = platform.Level{Label: "host", Distance: 20}

// innerLevels double, from cores that share only memory to those in different packages.
var innerLevels = [...]platform.Level{{Label: "package", Distance: 4}, {Label: "numa", Distance: 2}, {Label: "cache", Distance: 1}}

// Description is what the user says about the machines.
type Description struct {
	Hosts []hostlist.Host
	// Slots, unless it is 0, is the most cores that are used on a host.
	Slots        int
	CoresPerRank int
	// Cores are those of every host, and Network is above them. Both may be nil.
	Cores   []hwloc.Core
	Network *slurm.Network
}

// Cluster is a platform, with the cores that its processors stand for.
type Cluster struct {
	Platform platform.Platform
	Notes    []string

	hosts        []string
	coresPerRank int
	// domains has an entry for each processor, host by host.
	domains []domain
}

// domain is a run of slots on a host, each of which holds one rank.
type domain struct {
	host, firstCore, slots int
	// groups has the first core of the domain's group at each inner level.
	groups [len(innerLevels)]int
}

// New returns the cluster, or a [*solve.InputError].
func New(d Description) (*Cluster, error) {
	c := &Cluster{coresPerRank: d.CoresPerRank}
	spare, most := 0, 0
	for h, host := range d.Hosts {
		cores, err := d.coresOf(host)
		if err != nil {
			return nil, err
		}
		c.hosts, spare, most = append(c.hosts, host.Name), spare+cores%d.CoresPerRank, max(most, cores)
		if c.domains = append(c.domains, d.divide(h, cores/d.CoresPerRank)...); len(c.domains) > solve.MaxProcessors {
			return nil, solve.Inputf("the hosts' packages, memories and caches are past the limit of %d; give --slots in place of --hwloc", solve.MaxProcessors)
		}
	}
	if spare > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("with %d cores a rank, the hosts have %s left over", d.CoresPerRank, source.Count(spare, "core")))
	}
	if d.straddles(most) {
		c.Notes = append(c.Notes, "some ranks' cores lie in two packages, memories or caches; each rank counts where its first core is")
	}
	c.describe(d.Network)
	return c, nil
}

// coresOf returns how many of a host's cores may be used.
func (d *Description) coresOf(host hostlist.Host) (int, error) {
	cores := cmp.Or(host.Slots, d.Slots, len(d.Cores))
	cores = min(cores, cmp.Or(d.Slots, cores))
	switch {
	case cores == 0:
		return 0, solve.Inputf("the cores of host %s are not known; give --slots or --hwloc", host.Name)
	case d.Cores != nil && cores > len(d.Cores):
		return 0, solve.Inputf("host %s is given %d slots, and --hwloc shows %s; a slot is a core and not a hardware thread, so give --slots %d",
			host.Name, cores, source.Count(len(d.Cores), "core"), len(d.Cores))
	}
	return cores, nil
}

// divide starts a domain wherever a slot's first core differs from that of the slot before.
func (d *Description) divide(host, slots int) []domain {
	if d.Cores == nil || slots == 0 {
		return []domain{{host: host, slots: slots}}
	}
	domains := []domain{{host: host, slots: 1}}
	for slot := 1; slot < slots; slot++ {
		core, last := slot*d.CoresPerRank, &domains[len(domains)-1]
		a, b := d.Cores[core-d.CoresPerRank], d.Cores[core]
		level := slices.Index([]bool{a.Package != b.Package, a.NUMA != b.NUMA, a.Cache != b.Cache}, true)
		if level < 0 {
			last.slots++
			continue
		}
		next := domain{host: host, firstCore: core, slots: 1, groups: last.groups}
		for ; level < len(next.groups); level++ {
			next.groups[level] = core
		}
		domains = append(domains, next)
	}
	return domains
}

// straddles reports whether a slot among so many cores has cores in two domains.
func (d *Description) straddles(cores int) bool {
	for first := 0; d.Cores != nil && first+d.CoresPerRank <= cores; first += d.CoresPerRank {
		if d.Cores[first] != d.Cores[first+d.CoresPerRank-1] {
			return true
		}
	}
	return false
}

// DividesHosts reports whether the choice of cores inside a host matters.
func (c *Cluster) DividesHosts() bool { return len(c.domains) > len(c.hosts) }

// describe makes the platform.
func (c *Cluster) describe(network *slurm.Network) {
	for _, d := range c.domains {
		name := c.hosts[d.host]
		if c.DividesHosts() {
			name += ":" + coreRange(d.firstCore, d.slots*c.coresPerRank)
		}
		c.Platform.Processors = append(c.Platform.Processors, platform.Processor{
			Name: name, Capacity: platform.Resources{traffic.Cores: float64(d.slots * c.coresPerRank)}, Labels: map[string]string{},
		})
	}
	// A level stays only if it parts more than those above it do.
	groups := 1
	add := func(level platform.Level, groupOf func(domain) string) {
		values, distinct := make([]string, len(c.domains)), map[string]bool{}
		for k, d := range c.domains {
			values[k] = groupOf(d)
			distinct[values[k]] = true
		}
		if len(distinct) == groups && level != hostLevel {
			return
		}
		groups, c.Platform.Network.Levels = len(distinct), append(c.Platform.Network.Levels, level)
		for k, value := range values {
			c.Platform.Processors[k].Labels[level.Label] = value
		}
	}
	if network != nil {
		c.Notes = append(c.Notes, network.Notes...)
		for height, names := range slices.Backward(network.Groups) {
			level := platform.Level{Label: network.Kind + strconv.Itoa(height+1), Distance: hostLevel.Distance * float64(height+2)}
			add(level, func(d domain) string { return names[d.host] })
		}
	}
	add(hostLevel, func(d domain) string { return c.hosts[d.host] })
	for i, level := range innerLevels {
		add(level, func(d domain) string { return c.hosts[d.host] + ":" + strconv.Itoa(d.groups[i]) })
	}
}

// coreRange writes cores as a rankfile does.
func coreRange(first, count int) string {
	if count <= 1 {
		return strconv.Itoa(first)
	}
	return strconv.Itoa(first) + "-" + strconv.Itoa(first+count-1)
}
