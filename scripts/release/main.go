// Release builds the archives of the commit that is checked out, and their checksums:
//
//	go run ./scripts/release [-o FOLDER] [OS/ARCH...]
//
// It needs only Go and git. One commit and one version of Go always give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

var allTargets = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// shipped is what an archive takes from the source, less any Go files.
var shipped = []string{"CHANGELOG.md", "LICENSE", "README.md", "docs", "examples", "schema"}

// completionFiles have the names under which each shell looks for them.
var completionFiles = map[string]string{"bash": "placespan.bash", "fish": "placespan.fish", "powershell": "placespan.ps1", "zsh": "_placespan"}

// fixedSettings replace those of the machine that would change the program.
var fixedSettings = []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=true", "GOWORK=off", "GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=", "GOOS=", "GOARCH="}

const command = "./cmd/placespan"

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "dist", "the `FOLDER` for the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*folder, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(folder string, targets []string) (err error) {
	scratch, err := os.MkdirTemp("", "placespan-release")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	// A clone holds only what is committed, so the version that Go stamps is true.
	source := checkout(filepath.Join(scratch, "source"))
	if _, err := checkout(".").run(nil, "git", "clone", "--quiet", "--config=core.autocrlf=false", "--config=advice.detachedHead=false", ".", string(source)); err != nil {
		return err
	}
	common, err := source.commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, content, err := source.archive(target, filepath.Join(scratch, "program"), maps.Clone(common))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
		log.Print(name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// checkout is the folder of a copy of the source.
type checkout string

func (c checkout) run(settings []string, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = string(c), os.Stderr
	cmd.Env = append(append(os.Environ(), fixedSettings...), settings...)
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return printed, nil
}

// commonFiles returns what all archives hold, by path.
func (c checkout) commonFiles() (files map[string][]byte, err error) {
	files, tree := map[string][]byte{}, os.DirFS(string(c))
	for _, root := range shipped {
		err := fs.WalkDir(tree, root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(path, ".go") {
				files[path], err = fs.ReadFile(tree, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for shell, name := range completionFiles {
		if files["completions/"+name], err = c.run(nil, "go", "run", command, "completion", shell); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// archive builds a target's program at a path, and packs it with the files.
func (c checkout) archive(target, program string, files map[string][]byte) (name string, content []byte, err error) {
	system, arch, found := strings.Cut(target, "/")
	if !found {
		return "", nil, fmt.Errorf("%q is no target; give some of %s", target, strings.Join(allTargets, ", "))
	}
	settings := []string{"GOOS=" + system, "GOARCH=" + arch}
	if _, err := c.run(settings, "go", "build", "-ldflags=-s -w", "-o", program, command); err != nil {
		return "", nil, err
	}
	version, committed, err := stampOf(program)
	if err != nil {
		return "", nil, err
	}
	a := archive{folder: fmt.Sprintf("placespan-%s-%s-%s", version, system, arch), files: files, program: "placespan", modified: committed}
	pack, extension := a.tarGzip, ".tar.gz"
	if system == "windows" {
		a.program, pack, extension = "placespan.exe", a.zip, ".zip"
	}
	if files[a.program], err = os.ReadFile(program); err != nil {
		return "", nil, err
	}
	if files["THIRD-PARTY-NOTICES.txt"], err = c.notices(settings); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	err = pack(&packed)
	return a.folder + extension, packed.Bytes(), err
}

// stampOf returns the version that a program will report, and the time of its commit.
func stampOf(program string) (version string, committed time.Time, err error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", committed, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", committed, errors.New("the build recorded no commit")
}
