package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// licenceFile matches the files whose text a licence asks us to pass on.
var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)([.-](txt|md|mit|bsd|apache|libyaml))?$|[-_]LICENSE$`)

// linkedPackages lists, for each package of the program that is not ours, its module's name and folder, and its own folder.
const linkedPackages = `{{if .Standard}}Go	{{.Root}}	{{.Dir}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}	{{.Module.Dir}}	{{.Dir}}{{end}}`

// notices returns the licences of all that is linked into a target. A module may
// hold borrowed code under other terms, so it looks in every folder above a package.
func (c checkout) notices(settings []string) ([]byte, error) {
	listed, err := c.run(settings, "go", "list", "-deps", "-f", linkedPackages, command)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{} // by title
	for line := range strings.Lines(string(listed)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		module, root := fields[0], fields[1]
		found, err := licencesAbove(fields[2], root)
		if err != nil {
			return nil, err
		}
		if found == nil {
			return nil, fmt.Errorf("found no licence for %s in %s", module, root)
		}
		for _, path := range found {
			paths[module+": "+filepath.ToSlash(path[len(root)+1:])] = path
		}
	}
	text := bytes.NewBufferString("placespan contains the following software, under these terms.\n")
	for _, title := range slices.Sorted(maps.Keys(paths)) {
		licence, err := os.ReadFile(paths[title])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(text, "\n======== %s ========\n\n%s", title, licence)
	}
	return text.Bytes(), nil
}

func licencesAbove(folder, root string) (paths []string, err error) {
	folders := []string{filepath.Join(root, "THIRD_PARTY_LICENSES")} // gonum's
	for ; len(folder) >= len(root); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths, nil
}
