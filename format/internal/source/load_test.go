package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestStreamsOfAnyLengthLoad(t *testing.T) {
	for _, size := range []int{0, 1, 511, 512, 513, 1024, 100_000} {
		text := strings.Repeat("0123456789", size)[:size]
		if f, err := Load(iotest.HalfReader(strings.NewReader(text)), "f"); err != nil || f.Text != text {
			t.Errorf("%d bytes do not load as they are: %v", size, err)
		}
	}
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Skip("there is no room for a large empty file:", err)
	}
	if _, err := Open(path); err == nil || !strings.HasSuffix(err.Error(), "past the limit of 2 GiB of input") {
		t.Errorf("got %v", err)
	}
}
