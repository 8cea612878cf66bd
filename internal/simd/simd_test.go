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
	atEachWidth(func(string) {
		matchTwins(t, AddDifference32, AddScaledRows32)
		matchTwins(t, AddDifference64, AddScaledRows64)
	})
}

// atEachWidth runs with AVX-512, where there is any, and without.
func atEachWidth(run func(name string)) {
	if doubled {
		run("avx512")
		doubled = false
		defer func() { doubled = true }()
	}
	run("avx2")
}

func TestCrossProductsMatchTheirScalarTwin(t *testing.T) {
	atEachWidth(func(name string) {
		r := rng.New(1, 0)
		for range 300 {
			stride, height := PaddedWide(1+r.IntN(70)), 1+r.IntN(40)
			got, f, g := random[int32](&r, stride*height), random[int32](&r, stride+height), random[int32](&r, stride+height)
			want := slices.Clone(got)
			AddCrossProducts(got, stride, f, g)
			if addCrossProducts(want, stride, f, g); !slices.Equal(got, want) {
				t.Fatalf("%s: %d rows of %d differ", name, height, stride)
			}
		}
	})
}

func TestFirstBelowMatchesItsScalarTwin(t *testing.T) {
	r := rng.New(1, 0)
	for range 2000 {
		count := r.IntN(100)
		values, limits := make([]int32, count+WideBlock), make([]float32, count+WideBlock)
		for i := range values {
			values[i], limits[i] = int32(r.IntN(300)-2), float32(r.IntN(4))
		}
		if got, want := FirstBelow(values[:count], 1.5, limits), firstBelow(values[:count], 1.5, limits); got != want {
			t.Fatalf("got %d, want %d of %v", got, want, values[:count])
		}
	}
}

func BenchmarkAddCrossProducts(b *testing.B) {
	r := rng.New(1, 0)
	table, f, g := random[int32](&r, 80*40), random[int32](&r, 120), random[int32](&r, 120)
	run := func(name string, kernel func(table []int32, stride int, f, g []int32)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				kernel(table, 80, f, g)
			}
		})
	}
	atEachWidth(func(name string) { run(name, AddCrossProducts) })
	run("scalar", addCrossProducts)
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

func TestMinPlusAndMaxPlusMatchTheirScalarTwins(t *testing.T) {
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
		MaxPlus(got, matrix, matrix[3:], 0.1)
		if maxPlus(want, matrix, matrix[3:], 0.1); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func BenchmarkAddScaledRows(b *testing.B) {
	atEachWidth(func(name string) {
		benchmarkRows(b, "int32/"+name, AddScaledRows32)
		benchmarkRows(b, "int64/"+name, AddScaledRows64)
	})
	benchmarkRows(b, "int32/scalar", addScaledRows[int32])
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
