package ninja

import (
	"iter"
	"slices"
	"strings"
)

// statement is a line of a build file with the bindings indented below it, or
// else a comment or a blank line.
type statement struct {
	offset int
	// text is all of it, and head its first line without the line end.
	text, head string
	bindings   []binding
}

// binding is a variable and its value as it is spelled.
type binding struct{ name, value string }

// statements yields those of a text. Their bindings last until the next is yielded.
func statements(text string) iter.Seq[*statement] {
	return func(yield func(*statement) bool) {
		s := new(statement)
		for at := 0; at < len(text); at += len(s.text) {
			head, end := lineAt(text, at)
			s.offset, s.head, s.bindings = at, head, s.bindings[:0]
			for next, open := end, nameLength(head) > 0; open && next < len(text); {
				var line string
				line, next = lineAt(text, next)
				if isComment(line) {
					continue
				}
				if open = strings.HasPrefix(line, " ") && skipSpace(line) != ""; open {
					s.bindings, end = append(s.bindings, newBinding(skipSpace(line))), next
				}
			}
			if s.text = text[at:end]; !yield(s) {
				return
			}
		}
	}
}

// lineAt returns a line, with those that $ joins to it, and the offset of the next.
func lineAt(text string, start int) (line string, next int) {
	for next = start; ; {
		length := strings.IndexByte(text[next:], '\n')
		if length < 0 {
			return text[start:], len(text)
		}
		line, next = strings.TrimSuffix(text[start:next+length], "\r"), next+length+1
		if dollars := len(line) - len(strings.TrimRight(line, "$")); dollars%2 == 0 || isComment(line) {
			return line, next
		}
	}
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "#") }

func skipSpace(text string) string {
	for {
		text = strings.TrimLeft(text, " ")
		if !strings.HasPrefix(text, "$\n") && !strings.HasPrefix(text, "$\r\n") {
			return text
		}
		_, text, _ = strings.Cut(text, "\n")
	}
}

// nameLength measures the name of a keyword, rule or variable at the start of a text.
func nameLength(text string) int {
	for i := range len(text) {
		if b := text[i]; (b|' ')-'a' >= 26 && b-'0' > 9 && b != '_' && b != '-' && b != '.' {
			return i
		}
	}
	return len(text)
}

func cutName(text string) (name, rest string) {
	length := nameLength(text)
	return text[:length], skipSpace(text[length:])
}

func newBinding(line string) binding {
	name, rest := cutName(line)
	return binding{name, skipSpace(strings.TrimPrefix(rest, "="))}
}

// valueOf returns the last value of a variable.
func valueOf(bindings []binding, name string) (value string, bound bool) {
	for _, b := range slices.Backward(bindings) {
		if b.name == name {
			return b.value, true
		}
	}
	return "", false
}

// cutPath takes the path at the start of a text, as it is spelled. It is empty at a colon or a bar.
func cutPath(text string) (path, rest string) {
	end := 0
	for end < len(text) && text[end] != ' ' && text[end] != ':' && text[end] != '|' {
		if text[end] == '$' {
			escape, _ := escapeAt(text[end:])
			end += len(escape) - 1
		}
		end++
	}
	return text[:end], skipSpace(text[end:])
}

// escapeAt takes the escape at the start of a text, with the variable that it names, if any.
func escapeAt(text string) (escape, variable string) {
	if rest := skipSpace(text); len(rest) < len(text) { // a joined line
		return text[:len(text)-len(rest)], ""
	}
	if rest, braced := strings.CutPrefix(text, "${"); braced {
		if length := nameLength(rest); strings.HasPrefix(rest[length:], "}") {
			return text[:len("${}")+length], rest[:length]
		}
	}
	if variable, _, _ = strings.Cut(text[1:1+nameLength(text[1:])], "."); variable != "" {
		return text[:1+len(variable)], variable
	}
	return text[:min(2, len(text))], ""
}

// replaceEscapes returns a text with what replace makes of each escape.
func replaceEscapes(text string, replace func(escape, variable string) string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	pieces := make([]string, 0, 8)
	for at := strings.IndexByte(text, '$'); at >= 0; at = strings.IndexByte(text, '$') {
		escape, variable := escapeAt(text[at:])
		pieces = append(pieces, text[:at], replace(escape, variable))
		text = text[at+len(escape):]
	}
	return strings.Join(append(pieces, text), "")
}
