package ninja

import (
	"cmp"
	"slices"
	"strings"
)

// A subninja has variables and rules of its own, and one file has one scope. So
// in the copy each variable of a subninja gets an alias that ends with its
// scope's suffix, and its jobs get rules that read those aliases. Commands come
// out the same, which is all that ninja's log compares.

// ruleKeys are the variables that a rule can bind, and that ninja asks a job for.
var ruleKeys = strings.Fields("command depfile dyndep description deps generator pool restat rspfile rspfile_content msvc_deps_prefix")

// Every rule counts as binding these two keys, and must spell out both or neither.
const responseFile, responseText = "rspfile", "rspfile_content"

// jobVariables are set by ninja for each job.
var jobVariables = []string{"in", "in_newline", "out"}

// scope is the main build file or a subninja, with the files that it includes.
type scope struct {
	// parent is nil for the main file, whose suffix is empty.
	parent *scope
	suffix string
	values map[string]string
	rules  map[string]*rule
}

type rule struct {
	name     string
	bindings []binding
}

func newScope(parent *scope, suffix string) *scope {
	return &scope{parent, suffix, map[string]string{}, map[string]*rule{}}
}

// owner returns the nearest scope that has set a variable so far, or else the main one.
func (s *scope) owner(variable string) *scope {
	for ; s.parent != nil; s = s.parent {
		if _, set := s.values[variable]; set {
			break
		}
	}
	return s
}

// rule returns nil for one that is built in.
func (s *scope) rule(name string) *rule {
	for ; s != nil; s = s.parent {
		if r := s.rules[name]; r != nil {
			return r
		}
	}
	return nil
}

func (s *scope) alias(variable string) string { return "${" + variable + s.suffix + "}" }

// aliased returns a text in which the variables of subninjas, other than the kept ones, go by their aliases.
func (s *scope) aliased(text string, kept ...string) string {
	if s.parent == nil {
		return text
	}
	return replaceEscapes(text, func(escape, variable string) string {
		if owner := s.owner(variable); variable != "" && owner.parent != nil && !slices.Contains(kept, variable) {
			return owner.alias(variable)
		}
		return escape
	})
}

// indented spells bindings, with aliases in their values.
func (s *scope) indented(bindings []binding) string {
	var text strings.Builder
	for _, b := range bindings {
		text.WriteString("  " + b.name + " = " + s.aliased(b.value) + "\n")
	}
	return text.String()
}

// spellRule returns the bindings of a rule for the jobs of this scope that bind the
// given variables. Ninja expands a rule last of all, so every file must have been read.
func (s *scope) spellRule(r *rule, bound []string) string {
	var ruled []string // the keys that the rule decides
	values := map[string]string{}
	for _, key := range ruleKeys {
		_, inRule := valueOf(r.bindings, key)
		// A job without bindings looks in its own file ahead of its rule.
		owner := s.owner(key)
		if (inRule || key == responseFile || key == responseText) && (owner != s || len(bound) > 0) {
			ruled = append(ruled, key)
		} else if owner.parent != nil && !slices.Contains(bound, key) {
			values[key] = owner.alias(key)
		}
	}
	kept := slices.Concat(bound, jobVariables, ruled)
	for _, b := range r.bindings {
		if slices.Contains(ruled, b.name) {
			values[b.name] = s.aliased(b.value, kept...)
		}
	}
	if values[responseFile] != "" || values[responseText] != "" {
		const unset = "${" + ownName + "}"
		values[responseFile], values[responseText] = cmp.Or(values[responseFile], unset), cmp.Or(values[responseText], unset)
	}
	var text strings.Builder
	for _, key := range ruleKeys {
		if value, set := values[key]; set {
			text.WriteString("  " + key + " = " + value + "\n")
		}
	}
	return text.String()
}
