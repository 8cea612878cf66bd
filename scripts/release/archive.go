package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// archive is one folder of files, packed with nothing of the machine or the hour.
type archive struct {
	folder string
	files  map[string][]byte
	// program is the one file that may be run.
	program  string
	modified time.Time
}

func (a *archive) mode(path string) fs.FileMode {
	if path == a.program {
		return 0o755
	}
	return 0o644
}

func (a *archive) tarGzip(w io.Writer) error {
	compressed := gzip.NewWriter(w)
	packed := tar.NewWriter(compressed)
	for _, path := range slices.Sorted(maps.Keys(a.files)) {
		header := &tar.Header{Name: a.folder + "/" + path, Size: int64(len(a.files[path])), Mode: int64(a.mode(path)), ModTime: a.modified}
		if err := packed.WriteHeader(header); err != nil {
			return err
		}
		if _, err := packed.Write(a.files[path]); err != nil {
			return err
		}
	}
	return errors.Join(packed.Close(), compressed.Close())
}

func (a *archive) zip(w io.Writer) error {
	packed := zip.NewWriter(w)
	for _, path := range slices.Sorted(maps.Keys(a.files)) {
		header := &zip.FileHeader{Name: a.folder + "/" + path, Method: zip.Deflate, Modified: a.modified}
		header.SetMode(a.mode(path))
		file, err := packed.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(a.files[path]); err != nil {
			return err
		}
	}
	return packed.Close()
}
