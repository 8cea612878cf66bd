package format_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"

	"github.com/placespan/placespan/format"
)

// Each folder of testdata/samples is a small input that reads as a valid
// problem. To add one, add a folder with the input's files, and:
//
//   - "arguments", the files or folders to read and the input flags, as on a
//     command line without quotes: graph.dot --times ninja_log --on 4
//   - optionally "expected", the same problem in native YAML, with its platform.
const (
	samplesFolder = "testdata/samples"
	argumentsFile = "arguments"
	expectedFile  = "expected"
)

var chosenSamples = flag.String("samples", "", "use only the samples' files whose `folder/file` matches this regular expression")

// sampleFile is one input file of a sample.
type sampleFile struct {
	sample, path string // path is relative to the sample's folder
	text         string
}

func (s sampleFile) name() string { return s.sample + "/" + s.path }

func sampleFiles(t testing.TB) []sampleFile {
	t.Helper()
	chosen, all := regexp.MustCompile(*chosenSamples), os.DirFS(samplesFolder)
	var files []sampleFile
	err := fs.WalkDir(all, ".", func(name string, entry fs.DirEntry, err error) error {
		sample, path, _ := strings.Cut(name, "/")
		if err == nil && !entry.IsDir() && path != argumentsFile && path != expectedFile && chosen.MatchString(name) {
			files = append(files, sampleFile{sample, path, string(must(fs.ReadFile(all, name)))})
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files of samples: %v", len(files), err)
	}
	return files
}

// copySample returns a function that reads the sample with other text in this file.
func (s sampleFile) copySample(t testing.TB) func(text string) (*format.Problem, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(samplesFolder, s.sample))); err != nil {
		t.Fatal(err)
	}
	paths, input := argumentsIn(t, folder)
	return func(text string) (*format.Problem, error) {
		if err := os.WriteFile(filepath.Join(folder, s.path), []byte(text), 0o600); err != nil {
			return nil, err
		}
		return format.ReadFiles(paths, input)
	}
}

// argumentsIn reads a sample's arguments. A flag is the key that results record it by.
func argumentsIn(t testing.TB, folder string) (paths []string, input format.Input) {
	t.Helper()
	flags, key := map[string]string{}, ""
	for word := range strings.FieldsSeq(string(must(os.ReadFile(filepath.Join(folder, argumentsFile))))) {
		if _, err := os.Stat(filepath.Join(folder, word)); err == nil && key != "format" {
			word = filepath.Join(folder, word)
		}
		switch {
		case key != "":
			flags[key], key = word, ""
		case strings.HasPrefix(word, "--"):
			key = strings.ReplaceAll(word[2:], "-", "_")
		default:
			paths = append(paths, word)
		}
	}
	if err := json.Unmarshal(must(json.Marshal(flags)), &input, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	return paths, input
}

func TestSamplesAreTheExpectedProblems(t *testing.T) {
	for _, sample := range must(os.ReadDir(samplesFolder)) {
		t.Run(sample.Name(), func(t *testing.T) {
			folder := filepath.Join(samplesFolder, sample.Name())
			got, err := format.ReadFiles(argumentsIn(t, folder))
			if err == nil {
				err = got.Validate()
			}
			if err != nil {
				t.Fatal(err)
			}
			expected, err := os.ReadFile(filepath.Join(folder, expectedFile))
			if err == nil && must(read("expected.yaml", string(expected), format.Input{})).Hash() != got.Hash() {
				t.Errorf("got\n%s\nwant\n%s", written(t, "yaml", got), expected)
			}
		})
	}
}

// waysOfSaving returns a text as editors, shells and other systems leave it.
func waysOfSaving(text string) map[string]string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"with a byte-order mark":    "\ufeff" + text,
		"as UTF-16 LE":              must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"as UTF-16 BE":              must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)),
		"with CRLF":                 windows,
		"with trailing blank lines": text + "\n \n\n",
		"with no final newline":     strings.TrimSuffix(text, "\n"),
		"with gzip":                 packed(text),
	}
}

func packed(text string) string {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	must(io.WriteString(packer, text))
	must(0, packer.Close())
	return out.String()
}

func TestSamplesReadAlikeHoweverSaved(t *testing.T) {
	for _, file := range sampleFiles(t) {
		t.Run(file.name(), func(t *testing.T) {
			readWith := file.copySample(t)
			want, err := readWith(file.text)
			if err != nil {
				t.Fatal(err)
			}
			for way, text := range waysOfSaving(file.text) {
				switch got, err := readWith(text); {
				case err != nil:
					t.Errorf("%s: %v", way, err)
				case got.Hash() != want.Hash():
					t.Errorf("%s: got\n%s\nwant\n%s", way, written(t, "yaml", got), written(t, "yaml", want))
				case !slices.Equal(got.Notes, want.Notes):
					t.Errorf("%s: got the notes %q, want %q", way, got.Notes, want.Notes)
				}
			}
		})
	}
}

// mostAllocated is more than a small file may cost. It is this high because a
// few bytes may rightly ask for 65,536 processors or millions of replicas.
const mostAllocated = 512 << 20

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// FuzzSamples changes one file of a sample. What comes of it is an input error
// or a problem, in little memory, and a valid problem survives being written
// and read. The fuzzer itself fails an input that takes ten seconds.
//
// The flag -samples narrows it, here to the samples whose names start with dot or stg:
//
//	go test ./format -run '^$' -fuzz FuzzSamples -fuzztime 30s -fuzzminimizetime 1s -samples '^(dot|stg)'
func FuzzSamples(f *testing.F) {
	files := sampleFiles(f)
	// A file goes by the checksum of its name, so that a saved input outlives the adding of samples.
	ids := make([]uint32, len(files))
	readers := make([]func(string) (*format.Problem, error), len(files))
	for i, file := range files {
		ids[i], readers[i] = crc32.ChecksumIEEE([]byte(file.name())), file.copySample(f)
		f.Add(ids[i], file.text)
	}
	f.Fuzz(func(t *testing.T, id uint32, text string) {
		i := slices.Index(ids, id)
		if i < 0 {
			i = int(id % uint32(len(ids)))
		}
		t.Logf("%s:\n%s", files[i].name(), text)
		before := allocated()
		p, err := readers[i](text)
		if taken := allocated() - before; taken > mostAllocated {
			t.Fatalf("reading allocated %d MiB", taken>>20)
		}
		if err == nil {
			err = p.Validate()
		}
		if accepted(t, err) {
			survivesWriting(t, p)
		}
	})
}

func survivesWriting(t *testing.T, p *format.Problem) {
	t.Helper()
	same(t, format.WriteProblem(io.Discard, "dot", p), nil)
	if err := format.WriteProblem(io.Discard, "json", p); err != nil && strings.Contains(err.Error(), "allowed on no processor") {
		return
	}
	for _, form := range []string{"json", "yaml"} {
		text := written(t, form, p)
		if again, err := read("f."+form, string(text), format.Input{}); err != nil || again.Hash() != p.Hash() {
			t.Fatalf("as %s it reads back as another problem (error: %v):\n%s", form, err, text)
		}
		if len(text) > 1<<20 {
			return // YAML is too slow for what a count has made this long
		}
	}
}
