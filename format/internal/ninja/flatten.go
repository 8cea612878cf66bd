package ninja

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
)

const (
	// maxDepth stops files that include one another.
	maxDepth = 64
	// leastFileBytes is what a file counts for against the limit on input, so
	// that small ones which include one another many times soon reach it.
	leastFileBytes = 8 << 10
	// maxAdded limits the text that variables add, which can double with each line.
	maxAdded = 256 << 20
	// ownName marks what the copy adds.
	ownName = "placespan"
)

// manifestReader follows ninja through the files of a build.
type manifestReader struct {
	*Manifest
	// size is that of the files so far, and added what their variables have added.
	size, added int64
	suffixes    int
	// copies has the name of the rule for each use, and pending those still to be spelled.
	copies  map[ruleUse]string
	pending []pendingRule
}

// ruleUse is the jobs of a subninja that have one rule, and bind the same variables.
type ruleUse struct {
	scope *scope
	rule  *rule
	// bound has spaces between the variables.
	bound string
}

type pendingRule struct {
	ruleUse
	part int
}

// ReadManifest reads the build file at a path, which lies in the folder that ninja runs in.
func ReadManifest(path string) (*Manifest, error) {
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	r := manifestReader{Manifest: &Manifest{file: f, outputs: names.New("output", 0)}, copies: map[ruleUse]string{}}
	if err := r.read(f, newScope(nil, ""), 0); err != nil {
		return nil, err
	}
	for _, use := range r.pending {
		r.parts[use.part] += use.scope.spellRule(use.rule, strings.Fields(use.bound))
	}
	return r.Manifest, nil
}

func (r *manifestReader) read(f *source.File, in *scope, depth int) error {
	r.size += int64(max(len(f.Text), leastFileBytes))
	if r.size > source.MaxBytes {
		return r.file.Errorf(source.Nowhere, "with the files that it includes, it is past the limit of %d GiB of input", source.MaxBytes>>30)
	}
	if !strings.HasSuffix(f.Text, "\n") {
		f.Text += "\n"
	}
	for s := range statements(f.Text) {
		switch keyword, rest := cutName(s.head); keyword {
		case "include", "subninja":
			if err := r.include(f, s, in, depth); err != nil {
				return err
			}
		case "build":
			r.addBuild(s, rest, in)
		case "rule":
			name, _ := cutName(rest)
			if in.rules[name] = (&rule{name, slices.Clone(s.bindings)}); in.parent == nil {
				r.add(s.text)
			}
		case "pool", "default":
			r.add(in.aliased(s.head), "\n", in.indented(s.bindings))
		case "": // a comment or a blank line
			r.add(s.text)
		default:
			r.add(keyword, in.suffix, in.aliased(s.text[len(keyword):]))
			in.values[keyword] = r.expand(newBinding(s.head).value, in, nil)
		}
		if r.added > maxAdded {
			return f.Errorf(s.offset, "the text that variables add is past the limit of %d MiB", maxAdded>>20)
		}
	}
	return nil
}

func (r *manifestReader) add(parts ...string) { r.parts = append(r.parts, parts...) }

func (r *manifestReader) newSuffix() string {
	r.suffixes++
	return "." + ownName + strconv.Itoa(r.suffixes)
}

// expand evaluates a value or a path. A job's paths can use its own bindings.
func (r *manifestReader) expand(text string, in *scope, bindings []binding) string {
	return replaceEscapes(text, func(escape, variable string) string {
		if variable == "" {
			if len(escape) == 2 && escape != "$\n" {
				return escape[1:]
			}
			return "" // a joined line
		}
		value := in.owner(variable).values[variable]
		if spelled, bound := valueOf(bindings, variable); bound && r.added <= maxAdded {
			value = r.expand(spelled, in, nil)
		}
		if r.added += int64(len(value)); r.added > maxAdded {
			return ""
		}
		return value
	})
}

func (r *manifestReader) include(f *source.File, s *statement, in *scope, depth int) error {
	keyword, rest := cutName(s.head)
	spelled, _ := cutPath(rest)
	path := r.expand(spelled, in, nil)
	if depth == maxDepth {
		return f.Errorf(s.offset, "%s is nested past the limit of %d files; check that it does not include itself", source.Quote(path), maxDepth)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.file.Name), path)
	}
	included, err := source.Open(path)
	if err != nil {
		return f.Errorf(s.offset, "%v; give --manifest with the build file in the folder that ninja runs in", err)
	}
	if keyword == "subninja" {
		in = newScope(in, r.newSuffix())
	}
	return r.read(included, in, depth+1)
}

// addBuild is given what follows the keyword.
func (r *manifestReader) addBuild(s *statement, rest string, in *scope) {
	b := build{hasOrderOnly: strings.Contains(s.head, "||")}
	for rest != "" && rest[0] != ':' {
		var spelled string
		spelled, rest = cutPath(skipSpace(strings.TrimPrefix(rest, "|")))
		// A bar, which only a variable can put in a path, has no escape.
		if output := r.expand(spelled, in, s.bindings); output != "" && !strings.Contains(output, "|") {
			if _, added := r.outputs.Add(path.Clean(asDrawn(output))); added {
				r.makers = append(r.makers, len(r.builds))
			}
			if b.output == "" {
				b.output = output
			}
		}
	}
	text, end := s.text, len(s.head)
	if in.parent != nil {
		text, end = r.nestedBuild(s, skipSpace(strings.TrimPrefix(rest, ":")), in)
	}
	head, _, _ := strings.Cut(text[:end], "|@") // validations come last
	r.add(head, text[len(head):])
	b.part = len(r.parts) - 1
	r.builds = append(r.builds, b)
}

// nestedBuild spells a job of a subninja, and says where its first line ends. It is given what follows the colon.
func (r *manifestReader) nestedBuild(s *statement, rest string, in *scope) (text string, end int) {
	var bound []string
	for _, b := range s.bindings {
		bound = append(bound, b.name)
	}
	name := rest[:nameLength(rest)]
	outputs, inputs := s.head[:len(s.head)-len(rest)], rest[len(name):]
	if used := in.rule(name); used != nil {
		name = r.copyOf(ruleUse{in, used, strings.Join(bound, " ")})
	}
	head, bindings := in.aliased(outputs+name+inputs, bound...), in.indented(s.bindings)
	if bindings == "" { // it would otherwise look in the main file ahead of its rule
		bindings = "  " + ownName + " =\n"
	}
	return head + "\n" + bindings, len(head)
}

// copyOf names the rule for a use, and keeps a place for it if it is new.
func (r *manifestReader) copyOf(use ruleUse) string {
	name, known := r.copies[use]
	if !known {
		name = use.rule.name + r.newSuffix()
		r.copies[use], r.pending = name, append(r.pending, pendingRule{use, len(r.parts)})
		r.add("rule " + name + "\n")
	}
	return name
}
