package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// page is the README or a page of docs/.
type page struct {
	path, text string
	blocks     []block
	// prose is the text outside the blocks.
	prose string
}

// block is a fenced block, whose text begins at an offset of its page.
type block struct {
	language, text string
	offset         int
	// follows says that only blank lines part it from the block before.
	follows bool
}

var fenced = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")

func readPages(t *testing.T) []*page {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no docs: %v", err)
	}
	pages := []*page{readPage(t, filepath.Join(repository, "README.md"))}
	for _, path := range paths {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) *page {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p := &page{path: path, text: string(content), prose: fenced.ReplaceAllString(string(content), "")}
	previousEnd := 0
	for _, at := range fenced.FindAllStringSubmatchIndex(p.text, -1) {
		p.blocks = append(p.blocks, block{language: p.text[at[2]:at[3]], text: p.text[at[4]:at[5]], offset: at[4],
			follows: strings.TrimSpace(p.text[previousEnd:at[0]]) == ""})
		previousEnd = at[1]
	}
	return p
}

func (p *page) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".md") }

// place returns the file and line of an offset.
func (p *page) place(offset int) string {
	return fmt.Sprintf("%s.md:%d", p.name(), 1+strings.Count(p.text[:offset], "\n"))
}

var (
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	link        = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	codeSpan    = regexp.MustCompile("`([^`]+)`")
)

// hasAnchor reports whether a heading gets this anchor on GitHub.
func (p *page) hasAnchor(anchor string) bool {
	for _, title := range heading.FindAllStringSubmatch(p.prose, -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestLinksOfDocsResolve(t *testing.T) {
	for _, p := range readPages(t) {
		for _, found := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
			target, anchor := p.path, found[2]
			if strings.Contains(found[1], "://") {
				continue
			} else if found[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s.md links to %s, which does not exist", p.name(), found[1])
			} else if anchor != "" && !readPage(t, target).hasAnchor(anchor) {
				t.Errorf("%s.md links to #%s, and %s has no such heading", p.name(), anchor, filepath.Base(target))
			}
		}
	}
}

// A command inside a sentence may have placeholders, so it is not run, but its flags must exist.
func TestFlagsInSentencesExist(t *testing.T) {
	root := rootCommand()
	root.InitDefaultHelpCmd()
	for _, p := range readPages(t) {
		for _, span := range codeSpan.FindAllStringSubmatch(p.prose, -1) {
			text, named := strings.CutPrefix(span[1], "placespan ")
			cmd, words, err := root.Find(strings.Fields(text))
			if err != nil && named && !strings.HasPrefix(text, "COMMAND") {
				t.Errorf("%s.md has `%s`: %v", p.name(), span[1], err)
			}
			if cmd == root || strings.HasPrefix(text, "-") {
				continue
			}
			cmd.InitDefaultHelpFlag()
			for _, word := range words {
				name, _, _ := strings.Cut(word, "=")
				if name, isFlag := strings.CutPrefix(name, "--"); isFlag && cmd.Flag(name) == nil {
					t.Errorf("%s.md has `%s`, and %s has no flag --%s", p.name(), span[1], cmd.Name(), name)
				}
			}
		}
	}
}
