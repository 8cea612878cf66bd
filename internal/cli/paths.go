package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// isStream counts descriptors that the shell opened, since it may be adding to a file through them.
func isStream(name string) bool {
	info, err := os.Stat(name)
	return name == standardStream || err == nil && !info.IsDir() &&
		(!info.Mode().IsRegular() || strings.HasPrefix(name, "/dev/fd/") || isOpenAs(name, os.Stdout) || isOpenAs(name, os.Stderr))
}

func isOpenAs(name string, file *os.File) bool {
	info, err := file.Stat()
	return err == nil && isFile(name, info)
}

func isFile(name string, file fs.FileInfo) bool {
	info, err := os.Stat(name)
	return err == nil && os.SameFile(info, file)
}

// mostLinks is where Linux, too, takes a chain of links for a loop.
const mostLinks = 40

// resolve follows links to a file that need not exist yet.
func resolve(name string) (string, error) {
	for range mostLinks {
		folder, base := filepath.Split(name) // uncleaned, since link/.. is not where the link is
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		name = filepath.Join(folder, base)
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if name = target; !filepath.IsAbs(target) {
			name = folder + string(filepath.Separator) + target
		}
	}
	return filepath.Abs(name)
}

// holds reports whether a name is that of a folder with the absolute path in it, at any depth.
func holds(name, path string) bool {
	folder, err := os.Stat(name)
	if err != nil || !folder.IsDir() {
		return false
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if isFile(filepath.Dir(path), folder) {
			return true
		}
	}
	return false
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
