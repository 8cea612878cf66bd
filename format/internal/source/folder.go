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

// Extension is in lower case, and looks past ".gz".
func Extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Files yields the file itself or, of a folder, the files at any depth that
// have one of the extensions, in the order of their paths.
func (f *File) Files(extensions ...string) iter.Seq2[*File, error] {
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
