// Package kubeapi reads Kubernetes objects from manifests or kubectl's output,
// as far as they bear on placement.
package kubeapi

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/yamljson"
	"github.com/placespan/placespan/solve"
)

// Matches tells Kubernetes objects from a native problem by how they start.
func Matches(f *source.File) bool {
	const head = 16 << 10 // room for a licence and comments
	text := f.Text[:min(len(f.Text), head)]
	return strings.Contains(text, "apiVersion") && regexp.MustCompile(`(?m)^apiVersion:|"apiVersion"\s*:`).MatchString(text)
}

// Read returns the objects that bear on placement, and the kinds of the others.
func Read(input *source.File) (all []*Object, otherKinds []string, err error) {
	seen := map[[3]string]*Object{}
	for f, err := range input.Files(".yaml", ".yml", ".json") {
		if err != nil {
			return nil, nil, err
		}
		objects, err := readObjects(f)
		if err != nil {
			return nil, nil, blameTemplate(f, err)
		}
		// A folder may hold other files, but one that is named is meant to count.
		if len(objects) == 1 && objects[0].Kind == "" && slices.Contains(input.Paths, f.Name) {
			return nil, nil, f.Errorf(source.Nowhere, "this file holds no Kubernetes object; leave it out, or give it with --traffic or --prices")
		}
		for _, o := range objects {
			if o.foreign {
				if o.Kind != "" {
					otherKinds = append(otherKinds, source.Quote(o.Kind))
				}
				continue
			}
			id := [3]string{o.Kind, o.NamespaceOrDefault(), o.Name}
			if first := seen[id]; first != nil {
				return nil, nil, o.Errorf("stands twice, first at %s:%d; keep one", first.file.Name, first.file.Line(first.offset))
			}
			seen[id], all = o, append(all, o)
		}
	}
	slices.Sort(otherKinds)
	return all, slices.Compact(otherKinds), nil
}

// blameTemplate explains a fault on a line that Helm has yet to fill in.
func blameTemplate(f *source.File, err error) error {
	fault, located := errors.AsType[*solve.InputError](err)
	if at := strings.Index(f.Text, "{{"); located && at >= 0 && fault.Line-f.Line(at) <= 1 && fault.Line >= f.Line(at) {
		return f.Errorf(at, "this is a template; render it first, as with helm template")
	}
	return err
}

// readObjects returns the objects of a file in order, with lists unpacked.
func readObjects(f *source.File) (objects []*Object, err error) {
	if !strings.HasPrefix(strings.TrimSpace(f.Text), "{") || strings.HasPrefix(source.Extension(f.Name), ".y") {
		if f, err = yamljson.ConvertStream(f); err != nil {
			return nil, err
		}
	}
	c := jsonscan.New(f)
	for c.Err == nil && c.Peek() != 0 {
		objects = append(objects, readObject(&c, "")...)
	}
	return objects, c.Err
}

// envelope is an object whose kind is not yet known.
type envelope struct {
	kind, apiVersion       string
	items                  jsonscan.Outline
	metadata, spec, status part
}

// part is a value that has not been decoded.
type part struct {
	offset int
	text   string
}

func readEnvelope(c *jsonscan.Cursor) (e envelope) {
	if c.Peek() == '[' { // the items alone, as jq gives them
		return envelope{kind: "List", items: c.Outline()}
	}
	if c.Peek() != '{' { // the cursor's own message would quote the text
		c.Failf(c.Offset(), "this is not a Kubernetes object; give manifests, or the output of kubectl get with -o json")
	}
	for more := c.Open(jsonscan.Map); more; more = c.Next(jsonscan.Map) {
		switch key := c.Key(); {
		case c.Null():
		case key == "kind" && e.kind != "":
			c.Failf(c.Offset(), "this object has a second kind; put a line of --- between two objects")
		case key == "kind":
			e.kind = c.Text()
		case key == "apiVersion":
			e.apiVersion = c.Text()
		case key == "items":
			e.items = c.Outline()
		case key == "metadata":
			e.metadata = part{c.Offset(), c.Raw()}
		case key == "spec":
			e.spec = part{c.Offset(), c.Raw()}
		case key == "status":
			e.status = part{c.Offset(), c.Raw()}
		default:
			c.Skip()
		}
	}
	return e
}

// readObject reads an object or a list. The items of a typed list, such as a PodList, may omit their kind.
func readObject(c *jsonscan.Cursor, impliedKind string) (objects []*Object) {
	start := c.Offset()
	e := readEnvelope(c)
	kind := cmp.Or(e.kind, impliedKind)
	itemKind, isList := strings.CutSuffix(kind, "List")
	group, known := apiGroups[kind]
	switch {
	case c.Err != nil:
	case kind == "" && (e.spec.text != "" || e.metadata.text != "" || e.items.Given()):
		c.Failf(start, "this object has no kind; add it")
	case !known && kind != "List" && misspelt(kind) != "":
		c.Failf(start, "the kind %s is not known; write it as %s", source.Quote(kind), misspelt(kind))
	case isList:
		defer c.Seek(c.Mark())
		for _, found := range jsonscan.ReadList(c, &e.items, solve.MaxItems, func(c *jsonscan.Cursor) func(*[]*Object) {
			return func(found *[]*Object) { *found = readObject(c, itemKind) }
		}) {
			objects = append(objects, found...)
		}
	case known && (!strings.Contains(e.apiVersion, "/") || strings.HasPrefix(e.apiVersion, group+"/")):
		o := &Object{Kind: kind, file: c.File, offset: start}
		c.Fail(o.decode(&e))
		return []*Object{o}
	case known:
		return []*Object{{Kind: e.apiVersion + " " + kind, foreign: true}}
	default:
		return []*Object{{Kind: kind, foreign: true}}
	}
	return objects
}

// misspelt returns the kind that differs from an unknown one only in letter
// case or stray marks. Passing over such an object would drop pods from the plan.
func misspelt(kind string) string {
	word := strings.TrimFunc(kind, func(r rune) bool { return !unicode.IsLetter(r) })
	for known := range apiGroups {
		if strings.EqualFold(word, known) {
			return known
		}
	}
	if strings.EqualFold(word, "List") {
		return "List"
	}
	return ""
}
