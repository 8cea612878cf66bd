package cluster

import (
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/hostlist"
	"github.com/placespan/placespan/format/internal/slurm"
	"github.com/placespan/placespan/format/internal/source"
)

// FuzzHostsAndSwitches changes both files at once, as a topology is refused unless it lists the hosts.
// What is accepted is a valid platform, and gives a rankfile with a line of three words for a rank.
func FuzzHostsAndSwitches(f *testing.F) {
	f.Add("NODELIST\nn[1-2] slots=2 # two\nn3.ib:4\n", "SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n3,\\\nn4\nSwitchName=top Level=1 Switches=a,b\n")
	f.Add("a\na\nb\n", "BlockName=x Nodes=a\nBlockName=y Nodes=b\nBlockSizes=1,2\n")
	f.Fuzz(func(t *testing.T, hostfile, topology string) {
		hosts, err := hostlist.ReadFile(&source.File{Text: hostfile})
		if err != nil {
			return
		}
		network, _ := slurm.Read(&source.File{Text: topology}, hosts) // the hosts can do without
		c, err := New(Description{Hosts: hosts, Slots: 2, CoresPerRank: 1, Network: network})
		if err == nil {
			err = c.Platform.Validate()
		}
		if err != nil {
			t.Fatal(err)
		}
		var rankfile strings.Builder
		if err := c.WriteRankfile(&rankfile, c.RoundRobin(len(hosts))); err != nil || len(strings.Fields(rankfile.String())) != 3*len(hosts) {
			t.Fatalf("%v\n%s", err, &rankfile)
		}
	})
}
