package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"unsafe"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/placespan/placespan/solve"
)

// MaxBytes limits an input once it is unpacked.
const MaxBytes int64 = 2 << 30

const (
	// trustedBytes is how much is unpacked before the rest of a stream is measured.
	trustedBytes = 64 << 20
	// largestPart is the most that is read at once from a stream of unknown size.
	largestPart = 16 << 20
)

var errTooLarge = fmt.Errorf("it is past the limit of %d GiB of input", MaxBytes>>30)

// Open loads the file at path.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	return Load(file, path)
}

// Load reads r to its end, unpacks it if it is gzip, and decodes it by its byte-order mark.
func Load(r io.Reader, name string) (*File, error) {
	data, err := readAll(r, sizeOf(r))
	if err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		data, err = unpack(data)
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	// Nothing else holds data, and a copy would double the memory of a large input.
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, unreadable(name, err)
	}
	if int64(len(text)) > MaxBytes {
		return nil, unreadable(name, errTooLarge)
	}
	return &File{Name: name, Text: text}, nil
}

func unreadable(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return &solve.InputError{File: name, Message: "cannot read the file: " + err.Error()}
}

// sizeOf returns the size of a file, and 0 for a stream.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func readAll(r io.Reader, expected int64) ([]byte, error) {
	if expected > MaxBytes {
		return nil, errTooLarge
	}
	// A buffer that doubled would take three times the limit before it refused an endless stream.
	var parts [][]byte
	for size, total := expected+bytes.MinRead, int64(0); ; size = min(total, largestPart) {
		part := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		read, err := part.ReadFrom(io.LimitReader(r, size))
		parts, total = append(parts, part.Bytes()), total+read
		switch {
		case err != nil:
			return nil, err
		case total > MaxBytes:
			return nil, errTooLarge
		case read < size && len(parts) == 1:
			return parts[0], nil
		case read < size:
			return slices.Concat(parts...), nil
		}
	}
}

// unpack measures a long stream before it takes the memory to hold it.
func unpack(packed []byte) ([]byte, error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	promised := binary.LittleEndian.Uint32(packed[len(packed)-4:]) // a stream ends with its size
	head, err := readAll(io.LimitReader(stream, trustedBytes), min(int64(promised), trustedBytes))
	if err != nil || len(head) < trustedBytes {
		return head, err
	}
	rest, err := io.Copy(io.Discard, io.LimitReader(stream, MaxBytes))
	if err != nil {
		return nil, err
	}
	if err := stream.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return readAll(stream, trustedBytes+rest)
}
