package cli

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"
)

const module = "github.com/placespan/placespan/"

// fragmentImports are the packages that a Go block may use without being a whole file.
var fragmentImports = []string{"context", "errors", "fmt", "log", "os", "strings", "time",
	module + "compare", module + "format", module + "generate", module + "place", module + "platform",
	module + "schedule", module + "schedule/sizing", module + "solve"}

func TestGoCodeOfDocsCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the library")
	}
	files := token.NewFileSet()
	packages := importer.ForCompiler(files, "gc", openExports)
	for _, p := range readPages(t) {
		for _, b := range p.blocks {
			if b.language != "go" {
				continue
			}
			source := wholeFile(b.text)
			file, err := parser.ParseFile(files, "", source, 0)
			if err != nil {
				t.Fatalf("%s: %v", p.place(b.offset), err)
			}
			report := func(err error) {
				// A fragment leaves variables and imports unused, which are soft errors.
				if fault, _ := errors.AsType[types.Error](err); !fault.Soft || source == b.text {
					t.Errorf("%s: %s", p.place(b.offset), fault.Msg)
				}
			}
			_, _ = (&types.Config{Importer: packages, Error: report}).Check("main", files, []*ast.File{file}, nil)
		}
	}
}

func openExports(importPath string) (io.ReadCloser, error) {
	name, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", importPath).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(name)))
}

// wholeFile puts a fragment into a function that has a ctx and a problem, and returns an error.
func wholeFile(code string) string {
	if strings.Contains("\n"+code, "\npackage ") {
		return code
	}
	var imports strings.Builder
	kind := "schedule"
	if strings.Contains(code, "place.") {
		kind = "place"
	}
	for _, importPath := range fragmentImports {
		if name := path.Base(importPath); name == "context" || name == kind || strings.Contains(code, name+".") {
			fmt.Fprintf(&imports, "import %q\n", importPath)
		}
	}
	return fmt.Sprintf("package main\n%sfunc _(ctx context.Context, problem *%s.Problem) error {\n{\n%s}\nreturn nil\n}\n", &imports, kind, code)
}
