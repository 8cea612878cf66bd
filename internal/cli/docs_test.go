package cli

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the output that the README and the docs show in full")

// TestReadmeAndDocsRun follows each page from top to bottom, in a folder with the examples.
//
// It runs the placespan commands of sh and console blocks, and of table cells that
// hold one whole. Output is what follows "$ COMMAND" in a console block, or a plain
// block right after an sh block; there it may be an excerpt. A line of "..." stands for any lines.
//
// Other tools are not run. testdata/docs/PAGE.txtar holds the files that they would
// write; one named "FILE from COMMAND" appears when the page comes to that command.
func TestReadmeAndDocsRun(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" || testing.Short() {
		t.Skip("needs bash on Unix, and is not short")
	}
	tools := t.TempDir()
	for _, name := range append(harmlessTools, "placespan") {
		path, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(tools, name)))
	}
	for _, p := range readPages(t) {
		t.Run(p.name(), func(t *testing.T) {
			t.Parallel()
			follow(t, p, tools)
		})
	}
}

// step is a command of a page.
type step struct {
	command string
	offset  int
	// shown is nil unless the page shows the output.
	shown   *block
	excerpt bool
}

var (
	shellLine    = regexp.MustCompile(`(?m)^ *((?:.*\\\n)*.+)\n`)
	consoleLine  = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.+)\n((?:(?:[^$\n].*)?\n)*)`)
	embeddedCall = regexp.MustCompile(`(?m)^[ $-]*(?:run: )?(placespan (?:.*\\\n)*.+)`)
	tableCell    = regexp.MustCompile("\\| `(placespan [^`A-Z]+)` \\|")
	// callsPlacespan finds a call wherever it stands, so that one behind a tool that is not at hand fails.
	callsPlacespan = regexp.MustCompile(`\bplacespan +(?:--|(?:` + strings.Join(commandNames(rootCommand()), "|") + `|help)\b)|^\S*placespan `)
)

// harmlessTools are all that a page's commands find beside placespan.
var harmlessTools = []string{"cat", "grep", "head", "mkdir", "sort", "tail", "tee", "wc"}

func stepsOf(p *page) (steps []step) {
	for i, b := range p.blocks {
		switch b.language {
		case "sh", "bash", "shell":
			for _, at := range shellLine.FindAllStringSubmatchIndex(b.text, -1) {
				steps = append(steps, step{command: b.text[at[2]:at[3]], offset: b.offset + at[0]})
			}
		case "console":
			for _, at := range consoleLine.FindAllStringSubmatchIndex(b.text, -1) {
				steps = append(steps, step{command: b.text[at[2]:at[3]], offset: b.offset + at[0],
					shown: &block{text: b.text[at[4]:at[5]], offset: b.offset + at[4]}})
			}
		case "go":
		default: // output, or a file such as a CI job's, whose calls must run too
			if (b.language == "" || b.language == "text") && b.follows && i > 0 && p.blocks[i-1].language == "sh" {
				steps[len(steps)-1].shown, steps[len(steps)-1].excerpt = &p.blocks[i], true
				continue
			}
			for _, at := range embeddedCall.FindAllStringSubmatchIndex(b.text, -1) {
				steps = append(steps, step{command: b.text[at[2]:at[3]], offset: b.offset + at[0]})
			}
		}
	}
	for _, at := range tableCell.FindAllStringSubmatchIndex(p.text, -1) {
		steps = append(steps, step{command: p.text[at[2]:at[3]], offset: at[0]})
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.offset, b.offset) })
	return steps
}

// follow runs a page's steps, and under -update corrects the output that it shows.
func follow(t *testing.T, p *page, tools string) {
	home := t.TempDir()
	must(t, copyExamples(home))
	standIns, err := txtar.ParseFile(filepath.Join("testdata", "docs", p.name()+".txtar"))
	if os.IsNotExist(err) {
		standIns, err = &txtar.Archive{}, nil
	}
	must(t, err)
	writeStandIns(t, standIns, home, "")
	folder, updated := home, p.text
	for _, s := range stepsOf(p) {
		command := strings.Replace(s.command, "go run ./cmd/placespan", "placespan", 1)
		switch first, rest, _ := strings.Cut(command, " "); {
		case first == "cd":
			folder = filepath.Join(folder, rest)
		case callsPlacespan.MatchString(command) || first == "mkdir" || s.shown != nil && slices.Contains(harmlessTools, first):
			shell := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", command)
			shell.Dir, shell.Env = folder, []string{"PATH=" + tools, "HOME=" + home, "JOB=1"}
			printed, err := shell.CombinedOutput()
			if err != nil && !strings.HasSuffix(command, err.Error()) {
				t.Fatalf("%s: %s\nends with %v, which a comment at its end would have to say:\n%s", p.place(s.offset), command, err, printed)
			}
			if s.shown != nil && !s.shows(string(printed)) {
				updated = correct(t, p, s, updated, string(printed))
			}
		default:
			writeStandIns(t, standIns, folder, command)
		}
	}
	if updated != p.text {
		must(t, os.WriteFile(p.path, []byte(updated), 0o644))
	}
}

// correct puts real output into a page's text, which must be as it was from the step on.
func correct(t *testing.T, p *page, s step, text, printed string) string {
	if !*update || s.excerpt && firstLineDiffers(s.shown.text, printed) || strings.Contains(s.shown.text, "...\n") {
		t.Errorf("%s: %s\nprints\n%s\nbut the page shows\n%s\nFor whole output, go test ./internal/cli -run Readme -update corrects it.",
			p.place(s.offset), s.command, printed, s.shown.text)
		return text
	}
	before := len(text) - len(p.text[s.shown.offset:])
	return text[:before] + printed + text[before+len(s.shown.text):]
}

// firstLineDiffers tells an excerpt from the middle of the output from all of it.
func firstLineDiffers(shown, printed string) bool {
	first, _, _ := strings.Cut(shown, ":")
	return !strings.HasPrefix(printed, first)
}

func (s step) shows(printed string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(s.shown.text), `\.\.\.`+"\n", `(?:.*\n)*`)
	if s.excerpt {
		return regexp.MustCompile(`(?m)^` + pattern).MatchString(printed)
	}
	return regexp.MustCompile(`^` + pattern + `$`).MatchString(printed)
}

// writeStandIns writes the files of a command or, without one, those that are there from the start.
func writeStandIns(t *testing.T, standIns *txtar.Archive, folder, command string) {
	t.Helper()
	var due txtar.Archive
	for _, file := range standIns.Files {
		name, writer, _ := strings.Cut(file.Name, " from ")
		if (writer == "") == (command == "") && strings.HasPrefix(command, writer) {
			_ = os.Remove(filepath.Join(folder, name)) // Write replaces nothing
			due.Files = append(due.Files, txtar.File{Name: name, Data: file.Data})
		}
	}
	must(t, txtar.Write(&due, folder))
}
