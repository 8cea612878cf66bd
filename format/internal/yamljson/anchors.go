package yamljson

import (
	"sort"

	"go.yaml.in/yaml/v4"
)

// anchors has those of a document's frame. A name may be given again.
type anchors struct {
	count  int
	byName map[string][]anchor
}

type anchor struct {
	number int
	node   *yaml.Node
}

func (a *anchors) add(node *yaml.Node) {
	if a.byName == nil {
		a.byName = map[string][]anchor{}
	}
	a.byName[node.Anchor] = append(a.byName[node.Anchor], anchor{a.count, node})
	a.count++
}

// scope gives the parser of a batch the anchors above it, as a [yaml.AliasDataPlugin].
type scope struct {
	anchors *anchors
	above   int
	sizes   map[*yaml.Node]int
}

func (s scope) NewAliasDataContext(yaml.AliasDataServices) (yaml.AliasDataContext, error) {
	return s, nil
}

func (s scope) BeginDocument() error                  { return nil }
func (s scope) EndDocument() error                    { return nil }
func (s scope) DefineAnchor(string, *yaml.Node) error { return nil }

func (s scope) ResolveAlias(name string) (*yaml.Node, bool, error) {
	named := s.anchors.byName[name]
	i := sort.Search(len(named), func(i int) bool { return named[i].number >= s.above })
	if i == 0 {
		return nil, false, nil
	}
	return named[i-1].node, true, nil
}
