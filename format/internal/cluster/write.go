package cluster

import (
	"io"
	"strconv"

	"github.com/placespan/placespan/format/internal/output"
)

// WriteRankfile writes a valid placement for Open MPI, with the logical indexes of cores.
func (c *Cluster) WriteRankfile(w io.Writer, processors []int) error {
	out, used := output.New(w), make([]int, len(c.domains))
	for rank, k := range processors {
		d := c.domains[k]
		out.Raw("rank " + strconv.Itoa(rank) + "=" + c.hosts[d.host] + " slot=" + coreRange(d.firstCore+used[k]*c.coresPerRank, c.coresPerRank) + "\n")
		used[k]++
	}
	return out.Flush()
}

// WriteHostfile writes the host of each rank in turn, as SLURM_HOSTFILE takes them.
func (c *Cluster) WriteHostfile(w io.Writer, processors []int) error {
	out := output.New(w)
	for _, k := range processors {
		out.Raw(c.hosts[c.domains[k].host] + "\n")
	}
	return out.Flush()
}
