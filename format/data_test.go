package format_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/placespan/placespan/format"
)

const dataFolder = "../../shared/data"

func TestPublicDataReads(t *testing.T) {
	if _, err := os.Stat(dataFolder); err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	for pattern, input := range map[string]format.Input{
		"classic/*.json":     {On: "3"},
		"sinnen/*.dot":       {On: "4"},
		"formats/dot/*":      {On: "4"},
		"stg/*/*.stg":        {On: "4"},
		"formats/stg/*":      {On: "4"},
		"dagbench/*.json.gz": {},
		"mixed/*.json.gz":    {Format: "saga"},
		"qaplib/*.dat":       {Format: "qaplib"},
		"gap/[a-e]*":         {Format: "gap"},
		"mapping/*.gz":       {On: "torus:4x4x4"},
		"formats/metis/*":    {On: "4"},
		"psplib/*.rcp":       {},
		"formats/wfformat/*": {},
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			paths, _ := filepath.Glob(filepath.Join(dataFolder, pattern))
			if len(paths) == 0 {
				t.Fatal("no files")
			}
			for _, path := range paths {
				p, err := format.ReadFile(path, input)
				if err == nil {
					err = p.Validate()
				}
				if err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
		})
	}
}
