// Package slurm reads the switches or blocks of a cluster from topology.conf.
package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/hostlist"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

const (
	// maxNames limits what the ranges of one file expand to.
	maxNames = 1 << 20
	// maxHeight is far above that of any real network.
	maxHeight = 16
)

// Network says which of a job's hosts are near one another.
type Network struct {
	// Kind is "switch" or "block".
	Kind string
	// Groups is indexed [level][host], from the lowest level. Hosts under one switch or block have the same name.
	Groups [][]string
	Notes  []string
}

// group is a switch or a block.
type group struct {
	offset   int
	switches []string
}

type topology struct {
	file   *source.File
	kind   string
	groups []group
	names  *names.Index
	nodes  *names.Index
	// home is the first group that lists each node, and shared says whether another does.
	home   []int
	shared []bool
	// spans is how many blocks make one of each larger size.
	spans    []int
	expanded int
}

// Read returns the network above the hosts, all of which the file must list.
func Read(f *source.File, hosts []hostlist.Host) (*Network, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	t := topology{file: f, names: names.New("name", 0), nodes: names.New("node", len(hosts))}
	if err := t.readLines(); err != nil {
		return nil, err
	}
	n, homes, shared := &Network{Kind: t.kind}, make([]int, len(hosts)), 0
	for i, host := range hosts {
		node, found := t.nodes.Find(strings.ToLower(host.Name))
		if short, _, _ := strings.Cut(host.Name, "."); !found {
			node, found = t.nodes.Find(strings.ToLower(short))
		}
		if !found {
			return nil, f.Errorf(source.Nowhere, "a host is under no %s: %s", t.kind, t.nodes.Unknown(host.Name))
		}
		if homes[i] = t.home[node]; t.shared[node] {
			shared++
		}
	}
	if shared > 0 {
		n.Notes = append(n.Notes, fmt.Sprintf("%s lists %s under more than one %s; the first counts", f.Name, source.Count(shared, "host"), t.kind))
	}
	if t.kind == "block" {
		n.Groups = t.blockLevels(homes)
		return n, nil
	}
	var err error
	if n.Groups, err = t.switchLevels(homes); err != nil {
		return nil, err
	}
	if top := n.Groups[len(n.Groups)-1]; slices.Min(top) != slices.Max(top) {
		n.Notes = append(n.Notes, fmt.Sprintf("%s has no switch above both %s and %s; one is assumed", f.Name, slices.Min(top), slices.Max(top)))
	}
	return n, nil
}

// readLines joins a line that ends with a backslash to the next.
func (t *topology) readLines() error {
	var joined strings.Builder
	start := 0
	flush := func() error {
		defer joined.Reset()
		if err := t.readLine(joined.String(), start); err != nil {
			return t.file.Errorf(start, "%v", err)
		}
		return nil
	}
	for offset, line := range t.file.Lines() {
		if joined.Len() == 0 {
			start = offset
		}
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		if joined.WriteString(line); continued {
			continue
		}
		if err := flush(); err != nil {
			return err
		}
	}
	err := flush()
	if err == nil && t.nodes.Len() == 0 {
		return t.file.Errorf(source.Nowhere, "the file lists no nodes; give Slurm's topology.conf, with lines such as SwitchName=s0 Nodes=n[01-16]")
	}
	return err
}

func (t *topology) readLine(line string, offset int) error {
	settings := map[string]string{}
	for setting := range slices.Chunk(strings.Fields(strings.ReplaceAll(line, "=", " = ")), 3) {
		key := strings.ToLower(setting[0])
		if _, repeated := settings[key]; repeated || len(setting) < 3 || setting[1] != "=" || !slices.Contains(keys, key) {
			return fmt.Errorf("cannot read %s here; a line has SwitchName with Nodes or Switches, BlockName with Nodes, or BlockSizes", source.Quote(setting[0]))
		}
		settings[key] = strings.Trim(setting[2], `"`)
	}
	switch {
	case len(settings) == 0:
		return nil
	case settings["switchname"] != "":
		return t.addGroup("switch", settings, offset)
	case settings["blockname"] != "":
		return t.addGroup("block", settings, offset)
	case settings["blocksizes"] != "":
		return t.readSizes(settings["blocksizes"])
	}
	return errors.New("the line has no SwitchName or BlockName; add one, or end the line above with a backslash")
}

var keys = []string{"switchname", "switches", "nodes", "linkspeed", "level", "blockname", "blocksizes"}

func (t *topology) addGroup(kind string, settings map[string]string, offset int) error {
	if t.kind != "" && t.kind != kind {
		return errors.New("the file has both switches and blocks; keep those that the cluster uses")
	}
	t.kind = kind
	number, added := t.names.Add(settings[kind+"name"])
	if !added {
		return errors.New(t.names.Repeated(settings[kind+"name"]))
	}
	if level := settings["level"]; level != "" && level != "0" { // scontrol lists all the nodes below a switch
		delete(settings, "nodes")
	}
	switches, switchErr := t.expand(settings["switches"])
	nodes, nodeErr := t.expand(settings["nodes"])
	t.groups = append(t.groups, group{offset, switches})
	for _, name := range nodes {
		if node, added := t.nodes.Add(strings.ToLower(name)); added {
			t.home, t.shared = append(t.home, number), append(t.shared, false)
		} else if t.home[node] != number {
			t.shared[node] = true
		}
	}
	return cmp.Or(switchErr, nodeErr)
}

func (t *topology) expand(list string) ([]string, error) {
	expanded, err := hostlist.Expand(list, maxNames-t.expanded)
	if t.expanded += len(expanded); errors.Is(err, hostlist.ErrTooMany) {
		err = fmt.Errorf("%s takes the file past the limit of %d names", source.Quote(list), maxNames)
	}
	return expanded, err
}

func (t *topology) readSizes(list string) error {
	var base, last int64
	t.spans = nil
	for text := range strings.SplitSeq(list, ",") {
		size, ok := unit.Digits(text)
		if !ok || size <= last || size > maxNames || last > 0 && size%last != 0 {
			return fmt.Errorf("cannot read BlockSizes %s; give rising multiples, as in 8,16,32", source.Quote(list))
		}
		if last = size; base == 0 {
			base = size
		} else {
			t.spans = append(t.spans, int(size/base))
		}
	}
	return nil
}
