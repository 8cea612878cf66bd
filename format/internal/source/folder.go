package source

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OpenFileOrFolder is [Open], but returns a folder too, which has no text.
func OpenFileOrFolder(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return &File{Name: path, Folder: true}, nil
	}
	return Open(path)
}

// OpenAll takes several files and folders as one folder that holds them all.
func OpenAll(paths []string) (*File, error) {
	if len(paths) == 1 {
		return OpenFileOrFolder(paths[0])
	}
	return &File{Name: paths[0], Folder: true, Paths: paths}, nil
}

// Extension is in lower case, and looks past ".gz".
func Extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Files yields the file itself or, of a folder, the files at any depth that
// have one of the extensions, in the order of their paths. Of several paths it
// yields those of each in turn, and refuses a file that two of them lead to.
func (f *File) Files(extensions ...string) iter.Seq2[*File, error] {
	if f.Paths != nil {
		return filesOfAll(f.Paths, extensions)
	}
	return func(yield func(*File, error) bool) {
		if !f.Folder {
			yield(f, nil)
			return
		}
		_ = fs.WalkDir(os.DirFS(f.Name), ".", func(path string, entry fs.DirEntry, err error) error { // errors are yielded
			if path = filepath.Join(f.Name, path); err != nil {
				yield(nil, unreadable(path, err))
				return fs.SkipAll
			}
			if !entry.IsDir() && slices.Contains(extensions, Extension(path)) && !yield(Open(path)) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

func filesOfAll(paths, extensions []string) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		seen := map[string]bool{}
		for _, path := range paths {
			operand, err := OpenFileOrFolder(path)
			if err != nil {
				yield(nil, err)
				return
			}
			for f, err := range operand.Files(extensions...) {
				if err == nil {
					absolute, _ := filepath.Abs(f.Name) // fails only where nothing could be opened
					if seen[absolute] {
						f, err = nil, f.Errorf(Nowhere, "this file is given twice; give it once")
					}
					seen[absolute] = true
				}
				if !yield(f, err) || err != nil {
					return
				}
			}
		}
	}
}
