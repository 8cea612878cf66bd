package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/examples"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// exampleFolder is where help and the docs expect the examples.
const exampleFolder = "examples"

// aboutExamples has a name and a description for each file of [examples.Files].
var aboutExamples = [][2]string{
	{"video-pipeline.yaml", "schedule: tasks on cameras, a gateway and a server"},
	{"release.dot", "schedule --on 3: the jobs of a release"},
	{"sequencing.csv", "schedule --on 1 --capacity cores=32: a table of tasks"},
	{"Snakefile", "a pipeline to record with Snakemake"},
	{"web-shop.yaml", "place: services on nodes in three zones"},
	{"replan.yaml", "place --emit moves: a running cluster to tighten"},
	{"halo.graph", "place --on mesh:2x2: a simulation's ranks, as a METIS graph"},
	{"ranks.csv", "place --hosts n01,n02 --slots 4: MPI traffic"},
	{"kubernetes/cluster.yaml", "place: a Kubernetes cluster"},
	{"kubernetes/traffic.json", "its --traffic"},
	{"kubernetes/prices.yaml", "its --prices"},
}

func exampleNames() (names []string) {
	for _, example := range aboutExamples {
		names = append(names, example[0])
	}
	return names
}

func examplesCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the built-in examples, print one, or write them all to a folder",
		Long: `List the built-in examples, print one, or write them all to a folder. No file is
ever replaced. The examples of help expect the folder to be named examples.`,
		Example: `  placespan examples
  placespan examples web-shop.yaml
  placespan examples -o examples`,
		Args:      atMost(1),
		ValidArgs: exampleNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch writes := cmd.Flags().Changed("output"); {
			case writes && len(args) > 0:
				return solve.Inputf("-o writes all the examples to a folder; leave out %s, or print it alone", args[0])
			case writes:
				return writeExamples(cmd, folder)
			case len(args) > 0:
				return printExample(cmd.OutOrStdout(), args[0])
			}
			return listExamples(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVarP(&folder, "output", "o", "", "write them to a `FOLDER`, which is made if need be")
	completeWith(cmd, "output", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	return cmd
}

func listExamples(w io.Writer) error {
	var table display.Table
	for _, example := range aboutExamples {
		table.Add("", example[0], example[1])
	}
	_, err := fmt.Fprintf(w, "%s\n\nRun 'placespan examples -o %s' to write them out.\n", strings.Join(table.Lines(), "\n"), exampleFolder)
	return err
}

func printExample(w io.Writer, name string) error {
	name, _ = exampleAt(name)
	content, err := fs.ReadFile(examples.Files, name)
	if err != nil {
		return unknown("example", name, exampleNames())
	}
	_, err = w.Write(content)
	return err
}

// exampleAt returns the example that a path means, if it is one in [exampleFolder].
func exampleAt(path string) (name string, found bool) {
	name, inFolder := strings.CutPrefix(filepath.ToSlash(filepath.Clean(path)), exampleFolder+"/")
	return name, inFolder && slices.Contains(exampleNames(), name)
}

func writeExamples(cmd *cobra.Command, folder string) error {
	if folder == "" {
		return solve.Inputf("-o is empty; give a folder, such as %s", exampleFolder)
	}
	written := 0
	for _, name := range exampleNames() {
		content, err := fs.ReadFile(examples.Files, name)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err == nil {
			if present, _ := os.ReadFile(path); !bytes.Equal(present, content) {
				warnf(cmd.ErrOrStderr(), "%s differs from the example, and is left as it is", path)
			}
			continue
		}
		if err := writeExample(path, content); err != nil {
			return err
		}
		written++
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), display.PrintableLines(fmt.Sprintf("Wrote %s to %s.", display.Count(written, "file"), folder)))
	return err
}

func writeExample(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return &solve.InputError{File: filepath.Dir(path), Message: fmt.Sprintf("cannot make this folder (%v); choose another", systemCause(err))}
	}
	file, err := newOutput(nil, path, nil)
	if err != nil {
		return err
	}
	return file.write(func(w io.Writer, _ string) error {
		_, err := w.Write(content)
		return err
	})
}

// missingExample says how to get an example that help names, to someone who has only the program.
func missingExample(path string) error {
	if _, found := exampleAt(path); found {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return &solve.InputError{File: path, Message: "there is no such file yet; run 'placespan examples -o " + exampleFolder + "' to write the examples"}
		}
	}
	return nil
}
