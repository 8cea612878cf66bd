package display

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{Printable("a\x1b[2J\n\u009b\u202eé\xff"), `a\x1b[2J\n\u009b\u202eé` + "\ufffd"},
		{PrintableLines("a\r\n\tb"), `a\r` + "\n    b"},
		{Cut("encode", 6), "encode"},
		{Cut("encode", 4), "enc…"},
		{Cut("映像処理", 6), "映像…"},
		{Cut("encode", 0), ""},
		{Name("worker-pool-0017", 9), "work…0017"},
		{Name("東京の第一号機", 9), "東京…号機"},
		{Name("ab", 1), "…"},
		{Name("a"+strings.Repeat("é", 1<<20)+"z", 5), "aé…éz"},
		{Printable("\ufeffa\u200b👨\u200d👧"), `\ufeffa\u200b` + "👨\u200d👧"},
		{Fenced("東京"), "東京"},
		{Fenced("שלום 2"), "שלום 2\u200e"},
		{Squeeze("move a-very-long-service-name-1 from a to another-very-long-name-2", 45), "move a-very-…name-1 from a to another…name-2"},
		{Squeeze("a b c d e f", 6), "a b c…"},
		{fmt.Sprint(Ticks(37, 6)), "[0 10 20 30]"},
		{fmt.Sprint(Ticks(0.6, 6)), "[0 0.1 0.2 0.3 0.4 0.5 0.6]"},
		{fmt.Sprint(Ticks(1.7e308, 4)), "[0 5e+307 1e+308 1.5e+308]"},
		{Number(1234567.89), "1,234,568"},
		{Number(0.1 + 0.2), "0.3"},
		{Number(-1234.56789), "-1,234.57"},
		{Number(2.5e-7), "2.5e-07"},
		{Number(3e20), "3e+20"},
		{Percent(0), "0%"},
		{Percent(1e-7), "<0.01%"},
		{Percent(0.00456), "0.46%"},
		{Percent(0.1234), "12.3%"},
		{Count(1, "task"), "1 task"},
		{Count(1200, "task"), "1,200 tasks"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestWrap(t *testing.T) {
	got, want := Wrap("to be unmistakably or not to", 6), []string{"to be", "unmistakably", "or not", "to"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableAlignsWideCharacters(t *testing.T) {
	var table Table
	table.Add("東京", "5", "x")
	table.Add("e\u0301", "120")
	table.AlignRight(1)
	want := []string{"東京    5  x", "e\u0301     120"}
	if got := table.Lines(); !slices.Equal(got, want) || table.Width() != 12 {
		t.Errorf("got %q of width %d, want %q", got, table.Width(), want)
	}
}
