// Package hwloc reads the cores of a host from the XML that lstopo writes.
package hwloc

import (
	"encoding/xml"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
)

// Core says what a core shares with others. Each number stands for one object of its kind.
type Core struct {
	Package, NUMA, Cache int
}

type object struct {
	Type     string   `xml:"type,attr"`
	Index    int      `xml:"os_index,attr"`
	Allowed  string   `xml:"allowed_cpuset,attr"`
	Children []object `xml:"object"`
}

// Read returns the cores that can run something, in the order of their logical
// indexes, which is that of the file. The system's own numbers repeat and interleave.
func Read(f *source.File) ([]Core, error) {
	var topology struct {
		XMLName xml.Name `xml:"topology"`
		Version string   `xml:"version,attr"`
		Machine object   `xml:"object"`
	}
	decoder := xml.NewDecoder(strings.NewReader(f.Text))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now, whatever it declares
	if err := decoder.Decode(&topology); err != nil {
		line := 0
		if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, err = fault.Line, errors.New(fault.Msg)
		}
		return nil, f.LineErrorf(line, "this is not a topology of hwloc (%v); write one with lstopo node.xml", err)
	}
	if major, _, _ := strings.Cut(topology.Version, "."); major != "2" && major != "3" {
		return nil, f.Errorf(source.Nowhere, "the topology has version %s, not 2 or 3; convert it with hwloc 2, as in lstopo -i old.xml new.xml", source.Quote(topology.Version))
	}
	var w walker
	if allowed := topology.Machine.Allowed; allowed != "" && !strings.Contains(allowed, "...") {
		if w.allowed = parseSet(allowed); w.allowed == nil {
			return nil, f.Errorf(source.Nowhere, "cannot read allowed_cpuset %s; write the file again with lstopo", source.Quote(allowed))
		}
	}
	if w.visit(&topology.Machine, Core{}); len(w.cores) == 0 {
		return nil, f.Errorf(source.Nowhere, "the topology has no core that may be used; write it again with lstopo")
	}
	return w.cores, nil
}

// parseSet reads words of 32 bits, the highest first, of which an empty one is 0.
func parseSet(text string) *big.Int {
	var digits strings.Builder
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimPrefix(word, "0x")
		digits.WriteString(strings.Repeat("0", max(0, 8-len(word))) + word)
	}
	set, _ := new(big.Int).SetString(digits.String(), 16)
	return set
}

type walker struct {
	// allowed has a bit for each hardware thread that may be used, or is nil if all may.
	allowed *big.Int
	objects int
	cores   []Core
}

// visit takes a hardware thread outside any core for a core, as Open MPI does.
func (w *walker) visit(o *object, at Core) {
	w.objects++
	if slices.ContainsFunc(o.Children, isMemory) {
		at.NUMA = w.objects
	}
	switch o.Type {
	case "Package":
		at.Package = w.objects
	case "L3Cache":
		at.Cache = w.objects
	case "Core", "PU":
		if w.usable(*o) {
			w.cores = append(w.cores, at)
		}
		return
	}
	for i := range o.Children {
		w.visit(&o.Children[i], at)
	}
}

// isMemory is true of the children that make an object a NUMA domain.
func isMemory(o object) bool { return o.Type == "NUMANode" || o.Type == "MemCache" }

func (w *walker) usable(o object) bool {
	if o.Type == "PU" {
		return w.allowed == nil || o.Index >= 0 && w.allowed.Bit(o.Index) == 1
	}
	return slices.ContainsFunc(o.Children, w.usable)
}
