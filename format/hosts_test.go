package format_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

const nodeXML = "testdata/samples/traffic-numbers/node.xml"

func onMachines(m format.Machines) (*format.Problem, error) {
	return read("f.csv", "from,to,bytes\n0,1,1\n", format.Input{Machines: m})
}

func savedText(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// layoutOf gives each processor's name, cores and distance from the one before.
func layoutOf(p *format.Problem) string {
	routes := must(p.Platform().Routes())
	var parts []string
	for k, processor := range p.Platform().Processors {
		if k > 0 {
			parts = append(parts, fmt.Sprintf("<%v>", routes.Between(k-1, k).Distance))
		}
		parts = append(parts, fmt.Sprintf("%s=%v", processor.Name, processor.Capacity["cores"]))
	}
	return strings.Join(append(parts, p.Notes...), " ")
}

func TestMachinesGiveTheRightPlatform(t *testing.T) {
	hostfile := func(text string) format.Machines { return format.Machines{Hostfile: savedText(t, text)} }
	network := func(text string) format.Machines {
		return format.Machines{Hosts: "a,b,c,d", Slots: "1", Topology: savedText(t, text)}
	}
	for _, c := range []struct {
		machines format.Machines
		want     string
	}{
		{format.Machines{Hosts: "n[08-10,7],x", Slots: "4"}, "n08=4 <20> n09=4 <20> n10=4 <20> n7=4 <20> x=4"},
		{format.Machines{Hosts: "r[1-2]n[9-10].ib:2"}, "r1n9.ib=2 <20> r1n10.ib=2 <20> r2n9.ib=2 <20> r2n10.ib=2"},
		{format.Machines{Hosts: "a:2 b:8\n10.0.0.1", Slots: "4"}, "a=2 <20> b=4 <20> 10.0.0.1=4"},
		{format.Machines{Hosts: "a:5,b:1", CoresPerRank: "2"}, "a=4 <20> b=0 with 2 cores a rank, the hosts have 2 cores left over"},
		{hostfile("# ours\r\na Slots = 2 max-slots=9 # old\r\n\r\nb:3\r\nc max_slots=4\r\n"), "a=2 <20> b=3 <20> c=4"},
		{hostfile("NODELIST\nn[1-2]:2 max_slots=4 ifhn=ib\n"), "n1=2 <20> n2=2"},
		{hostfile("a\nb\nA\na\n"), "a=3 <20> b=1"},
		{format.Machines{Hosts: "a", Hwloc: nodeXML}, "a:0-1=2 <1> a:2=1 <4> a:3=1 <2> a:4-5=2"},
		{format.Machines{Hosts: "a:2,b", Hwloc: nodeXML, Slots: "3"}, "a:0-1=2 <20> b:0-1=2 <1> b:2=1"},
		{format.Machines{Hosts: "a", Hwloc: nodeXML, CoresPerRank: "3"}, "a:0-2=3 <4> a:3-5=3 some ranks' cores lie in two"},
		{network("switchname=top SWITCHES=s[1-2] # root\nSwitchName=s1 Nodes=a,\\\nb LinkSpeed=9\nSwitchName = s2 Nodes=c,d,e"), "a=1 <20> b=1 <40> c=1 <20> d=1"},
		{network("SwitchName=s1 Nodes=a\nSwitchName=s2 Nodes=b\nSwitchName=s3 Nodes=c,d\nSwitchName=m Switches=s[1-2]\nSwitchName=top Switches=m,s3"), "a=1 <40> b=1 <60> c=1 <20> d=1"},
		{network("SwitchName=s1 Nodes=a,b\nSwitchName=s2 Nodes=c,d\nSwitchName=t1 Switches=s[1-2]\nSwitchName=t2 Switches=s[1-2]"), "a=1 <20> b=1 <40> c=1 <20> d=1"},
		{network("SwitchName=s1 Nodes=a,b\nSwitchName=s2 Nodes=b,c,d"), "a=1 <20> b=1 <40> c=1 <20> d=1 .* lists 1 host under more than one switch.* no switch above both s1 and s2"},
		{network("SwitchName=top Level=1 LinkSpeed=1 Nodes=a,b,c,d Switches=s[1-2]\nSwitchName=s1 Level=0 Nodes=a,b\nSwitchName=s2 Level=0 Nodes=c,d"), "a=1 <20> b=1 <40> c=1 <20> d=1"},
		{network("BlockName=w Nodes=a\nBlockName=x Nodes=b\nBlockName=y Nodes=c,d\nBlockSizes=2,4"), "a=1 <40> b=1 <60> c=1 <20> d=1"},
	} {
		got := layoutOf(must(onMachines(c.machines)))
		for i, part := range strings.Split(c.want, ".*") {
			if i == 0 && !strings.HasPrefix(got, part) || !strings.Contains(got, part) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		}
	}
}

func TestMachineFaults(t *testing.T) {
	hosts := func(list string) format.Machines { return format.Machines{Hosts: list, Slots: "1"} }
	network := func(text string) format.Machines {
		return format.Machines{Hosts: "n1:1", Topology: savedText(t, text)}
	}
	node := func(text string) format.Machines { return format.Machines{Hosts: "a", Hwloc: savedText(t, text)} }
	for _, c := range []struct {
		machines format.Machines
		want     string
	}{
		{format.Machines{Slots: "4"}, "either --hosts"},
		{format.Machines{Hosts: "a,b"}, "give --slots or --hwloc"},
		{format.Machines{Hosts: "a", Slots: "0"}, `--slots "0" is not a number of cores`},
		{format.Machines{Hosts: "a:12", Hwloc: nodeXML}, "not a hardware thread"},
		{format.Machines{Hosts: "n[1-60000]", Hwloc: nodeXML}, "past the limit"},
		{format.Machines{Hostfile: savedText(t, "a\nb slot=2\n")}, `f:2: unknown setting "slot"`},
		{format.Machines{Hostfile: savedText(t, "# none\n")}, "no host is named"},
		{format.Machines{Hostfile: savedText(t, "a:2 slots=4\n")}, "both 2 and 4 slots"},
		{hosts("hosts_test.go"), "give it as --hostfile"},
		{hosts("a.example,b,A"), "name one host"},
		{hosts("n[0-999999999999]"), "past the limit"},
		{hosts("a[1-9999]b[1-9999]c[1-9999]"), "past the limit"},
		{hosts("a[1-40000],b[1-40000]"), "past the limit"},
		{hosts(strings.Repeat("n[1-100],", 60_000)), "named more than"},
		{hosts("n[4-1]"), `cannot read the range "4-1"`},
		{hosts("n[1-4"), "brackets"},
		{hosts("a*2"), "cannot stand in a rankfile"},
		{hosts("a=b"), "cannot stand in a rankfile"},
		{hosts("-a"), "cannot stand in a rankfile"},
		{hosts("slot"), "cannot stand in a rankfile"},
		{hosts("007"), "cannot stand in a rankfile"},
		{hosts("1a.b"), "cannot stand in a rankfile"},
		{network("SwitchName=s Nodes=n01"), `unknown node "n1"`},
		{network("SwitchName=s Nodes=n[0-99999999]"), "f:1: \"n[0-99999999]\" takes the file past the limit"},
		{network("SwitchName=s Nodes=n1\nSwitchName=t Switches=u"), `f:2: in Switches: unknown name "u"`},
		{network("SwitchName=s Nodes=n1 Switches=t\nSwitchName=t Switches=s"), "form a cycle"},
		{network("SwitchName=s Nodes=n1\nSwitchName=s Nodes=n2"), "f:2:"},
		{network("SwitchName=s Node=n1"), `cannot read "Node"`},
		{network("SwitchName=s Nodes=n1\nBlockName=b Nodes=n1"), "both switches and blocks"},
		{network("BlockName=b Nodes=n1\nBlockSizes=4,6"), "rising multiples"},
		{network(""), "lists no nodes"},
		{node("<topology/>"), "not 2 or 3"},
		{node(`<topology version="3.0"/>`), "no core"},
		{node("<topology>\n<object>"), "f:2: this is not a topology"},
		{node("Machine (24GB total)"), "not a topology"},
	} {
		_, err := onMachines(c.machines)
		if _, ours := errors.AsType[*solve.InputError](err); !ours || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestATableForHostsIsTraffic(t *testing.T) {
	onHosts := format.Input{Machines: format.Machines{Hosts: "a:2"}}
	same(t, len(must(read("f.csv", "# from to bytes\n0 1 5\n", onHosts)).Place.Edges), 1)
	if _, err := read("f.csv", "i,j,k\n0,1,5\n", onHosts); err == nil || !strings.Contains(err.Error(), "neither an edge list") {
		t.Errorf("got %v", err)
	}
}

func TestPublicMachines(t *testing.T) {
	if _, err := os.Stat(dataFolder); err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	node := func(name string) format.Machines {
		return format.Machines{Hosts: "a", Hwloc: filepath.Join(dataFolder, "formats/hwloc", name)}
	}
	network := func(name string) format.Machines {
		return format.Machines{Hosts: "srv[1101-1102,1201,2101,3101]:1", Topology: filepath.Join(dataFolder, "formats/slurm", name)}
	}
	for machines, want := range map[format.Machines]string{
		node("24em64t-2n6c2t-pci.xml"):      "a:0-5=6 <4> a:6-11=6",
		node("16em64t-4s2c2t-offlines.xml"): "a:0-1=2 <4> a:2=1 <4> a:3=1 <4> a:4-5=2",
		node("cxlmem+dax.v3.xml"):           "a=4",
		node("fakecpukinds.xml"):            "a=2",
		network("tree.conf"):                "srv1101=1 <20> srv1102=1 <40> srv1201=1 <60> srv2101=1 <60> srv3101=1",
		network("block.conf"):               "srv1101=1 <20> srv1102=1 <40> srv1201=1 <60> srv2101=1 <80> srv3101=1",
	} {
		same(t, layoutOf(must(onMachines(machines))), want)
	}
}
