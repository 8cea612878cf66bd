package format

import (
	"cmp"
	"os"

	"github.com/placespan/placespan/format/internal/cluster"
	"github.com/placespan/placespan/format/internal/hostlist"
	"github.com/placespan/placespan/format/internal/hwloc"
	"github.com/placespan/placespan/format/internal/slurm"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// Machines is the part of an [Input] that describes the hosts of an MPI job.
type Machines struct {
	// Hosts is a list such as "n[01-04]". Hostfile is a file to use in its place.
	Hosts    string `json:"hosts,omitzero"`
	Hostfile string `json:"hostfile,omitzero"`
	// Slots is the number of cores to use on each host.
	Slots        string `json:"slots,omitzero"`
	CoresPerRank string `json:"cores_per_rank,omitzero"`
	// Hwloc is the XML file of one host, and Topology is Slurm's topology.conf.
	Hwloc    string `json:"hwloc,omitzero"`
	Topology string `json:"topology,omitzero"`
}

// placeOnHosts gives a problem of ranks the platform of the input's machines, if it has any.
func (in Input) placeOnHosts(r reader, p *Problem) error {
	switch {
	case in.Machines == Machines{}:
		return nil
	case !r.takesHosts:
		return solve.Inputf("the flags that describe hosts are for MPI traffic, and not used by the format %s; give --on, or the right --format", r.name)
	case in.On != "":
		return solve.Inputf("--on and the flags that describe hosts both give a platform; leave out one of them")
	}
	d, err := in.describe()
	if err != nil {
		return err
	}
	if p.cluster, err = cluster.New(d); err != nil {
		return err
	}
	p.Place.Platform, p.Notes = p.cluster.Platform, append(p.Notes, p.cluster.Notes...)
	demand := place.Demand{traffic.Cores: {float64(d.CoresPerRank)}}
	for i := range p.Place.Modules {
		p.Place.Modules[i].Demand = demand
	}
	return nil
}

func (m Machines) describe() (d cluster.Description, err error) {
	if d.Hosts, err = m.hosts(); err != nil {
		return d, err
	}
	if d.CoresPerRank, err = hostlist.ParseSlots(cmp.Or(m.CoresPerRank, "1")); err != nil {
		return d, solve.Inputf("--cores-per-rank %v", err)
	}
	if m.Slots != "" {
		if d.Slots, err = hostlist.ParseSlots(m.Slots); err != nil {
			return d, solve.Inputf("--slots %v", err)
		}
	}
	if d.Cores, err = readIfNamed(m.Hwloc, hwloc.Read); err != nil {
		return d, err
	}
	d.Network, err = readIfNamed(m.Topology, func(f *source.File) (*slurm.Network, error) { return slurm.Read(f, d.Hosts) })
	return d, err
}

func (m Machines) hosts() ([]hostlist.Host, error) {
	switch {
	case (m.Hosts == "") == (m.Hostfile == ""):
		return nil, solve.Inputf("give the hosts with either --hosts, as in --hosts 'n[01-04]', or --hostfile")
	case m.Hostfile != "":
		return readIfNamed(m.Hostfile, hostlist.ReadFile)
	}
	if file, err := os.Stat(m.Hosts); err == nil && file.Mode().IsRegular() {
		return nil, solve.Inputf("--hosts %s names a file; give it as --hostfile or, if it is also a host, add its slots, as in %[1]s:8", m.Hosts)
	}
	hosts, err := hostlist.Parse(m.Hosts)
	if err != nil {
		return nil, solve.Inputf("in --hosts: %v", err)
	}
	return hosts, nil
}

func readIfNamed[T any](path string, read func(*source.File) (T, error)) (none T, err error) {
	if path == "" {
		return none, nil
	}
	f, err := source.Open(path)
	if err != nil {
		return none, err
	}
	return read(f)
}
