package cli

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
	if _, err := exec.LookPath("bash"); err != nil || testing.Short() {
		t.Skip("needs bash, and is not short")
	}
	for _, p := range readPages(t) {
		t.Run(p.name(), func(t *testing.T) {
			t.Parallel()
			follow(t, p)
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
	shellLine   = regexp.MustCompile(`(?m)^ *((?:.*\\\n)*.+)\n`)
	consoleLine = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.+)\n((?:(?:[^$\n].*)?\n)*)`)
	tableCell   = regexp.MustCompile("\\| `(placespan [^`A-Z]+)` \\|")
	// callsPlacespan finds the name in the place of a command, perhaps after variables, a wrapper or a folder.
	callsPlacespan = regexp.MustCompile(`(?:^|[|;&(] *)(?:\w+=\S+ +|(?:time|timeout \S+|srun|nice) +)*(?:\S*/)?placespan(?: |$)`)
	showsFile      = regexp.MustCompile(`^(?:cat|head|tail) `)
)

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
		case "", "text":
			if b.follows && i > 0 && p.blocks[i-1].language == "sh" {
				steps[len(steps)-1].shown, steps[len(steps)-1].excerpt = &p.blocks[i], true
			}
		}
	}
	for _, at := range tableCell.FindAllStringSubmatchIndex(p.text, -1) {
		steps = append(steps, step{command: p.text[at[2]:at[3]], offset: at[0]})
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Compare(a.offset, b.offset) })
	return steps
}

func follow(t *testing.T, p *page) {
	home := t.TempDir()
	if err := copyExamples(home); err != nil {
		t.Fatal(err)
	}
	standIns, err := txtar.ParseFile(filepath.Join("testdata", "docs", p.name()+".txtar"))
	if os.IsNotExist(err) {
		standIns = &txtar.Archive{}
	} else if err != nil {
		t.Fatal(err)
	}
	writeStandIns(t, standIns, home, "")
	folder, updated := home, p.text
	for _, s := range stepsOf(p) {
		command := strings.Replace(s.command, "go run ./cmd/placespan", "placespan", 1)
		switch words := strings.Fields(command); {
		case len(words) == 0:
		case words[0] == "cd":
			folder = filepath.Join(folder, words[1])
		case callsPlacespan.MatchString(command) || words[0] == "mkdir" || s.shown != nil && showsFile.MatchString(command):
			shell := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", command)
			shell.Dir, shell.Env = folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "JOB=1"}
			printed, err := shell.CombinedOutput()
			if err != nil && !strings.HasSuffix(command, err.Error()) {
				t.Fatalf("%s: %s\nends with %v, which a comment at its end would have to say:\n%s", p.place(s.offset), command, err, printed)
			}
			if s.shown == nil || s.shows(string(printed)) {
				continue
			}
			if !*update || s.excerpt && firstLineDiffers(s.shown.text, string(printed)) || strings.Contains(s.shown.text, "...\n") {
				t.Errorf("%s: %s\nprints\n%s\nbut the page shows\n%s\nFor whole output, go test ./internal/cli -run Readme -update corrects it.",
					p.place(s.offset), command, printed, s.shown.text)
				continue
			}
			before := len(updated) - len(p.text[s.shown.offset:])
			updated = updated[:before] + string(printed) + updated[before+len(s.shown.text):]
		default:
			writeStandIns(t, standIns, folder, command)
		}
	}
	if updated != p.text {
		if err := os.WriteFile(p.path, []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	}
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
	if err := txtar.Write(&due, folder); err != nil {
		t.Fatal(err)
	}
}
