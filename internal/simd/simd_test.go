package simd

import (
	"fmt"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func random[T Lane](r *rng.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(r.Uint64())
	}
	return values
}

func TestKernelsMatchTheirScalarTwins(t *testing.T) {
	matchTwins(t, AddDifference32, AddScaledRows32)
	matchTwins(t, AddDifference64, AddScaledRows64)
}

func matchTwins[T Lane](t *testing.T, difference func(row, plus, minus []T), scaled func(table, change []T, rows []int32, weights []int64)) {
	t.Helper()
	r := rng.New(1, 0)
	for range 500 {
		stride, height := Padded(1+r.IntN(70)), 1+r.IntN(9)
		got, plus, minus := random[T](&r, stride*height), random[T](&r, stride), random[T](&r, stride)
		want := slices.Clone(got)
		rows := make([]int32, r.IntN(12))
		for i := range rows {
			rows[i] = int32(r.IntN(height))
		}
		weights := random[int64](&r, len(rows))
		difference(got[:stride], plus, minus)
		addDifference(want[:stride], plus, minus)
		scaled(got, plus, rows, weights)
		addScaledRows(want, plus, rows, weights)
		if !slices.Equal(got, want) {
			t.Fatalf("%T: rows %v of length %d differ", got, rows, stride)
		}
	}
}

func TestMinPlusMatchesItsScalarTwin(t *testing.T) {
	r := rng.New(1, 0)
	floats := func(n int) (values []float32) {
		for range n {
			values = append(values, float32(r.Float64()-0.5))
		}
		return values
	}
	for range 500 {
		got, offsets := floats(PaddedWide(1+r.IntN(70))), floats(r.IntN(20))
		matrix, want := floats(len(got)*30), slices.Clone(got)
		rows := make([]int32, len(offsets))
		for i := range rows {
			rows[i] = int32(r.IntN(30))
		}
		MinPlus(got, offsets, rows, matrix)
		if minPlus(want, offsets, rows, matrix); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func BenchmarkAddScaledRows(b *testing.B) {
	benchmarkRows(b, "int32/vector", AddScaledRows32)
	benchmarkRows(b, "int32/scalar", addScaledRows[int32])
	benchmarkRows(b, "int64/vector", AddScaledRows64)
	benchmarkRows(b, "int64/scalar", addScaledRows[int64])
}

func benchmarkRows[T Lane](b *testing.B, name string, kernel func(table, change []T, rows []int32, weights []int64)) {
	for _, size := range []int{32, 128} {
		r := rng.New(1, 0)
		table, change, weights := random[T](&r, size*size), random[T](&r, size), random[int64](&r, size)
		rows := make([]int32, size)
		for i := range rows {
			rows[i] = int32(i)
		}
		b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
			for b.Loop() {
				kernel(table, change, rows, weights)
			}
		})
	}
}
