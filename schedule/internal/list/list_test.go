package list

import (
	"testing"

	"github.com/placespan/placespan/schedule/internal/modeltest"
	"github.com/placespan/placespan/schedule/internal/search"
)

func TestImprovesOnAPlainSchedule(t *testing.T) {
	m := modeltest.Random(1, 60, 3)
	start := modeltest.Plain(m)
	modeltest.InJob(m, 5_000_000, func(job *search.Job) {
		if New(m).Improve(job, start, 1); job.Best.Makespan >= start.Makespan {
			t.Errorf("from %d to %d", start.Makespan, job.Best.Makespan)
		}
	})
}

// BenchmarkMillionUnits shows how near a unit of work is to a nanosecond.
func BenchmarkMillionUnits(b *testing.B) {
	m := modeltest.Random(1, 200, 8)
	s, start := New(m), modeltest.Plain(m)
	for b.Loop() {
		modeltest.InJob(m, 1_000_000, func(job *search.Job) { s.Improve(job, start, 1) })
	}
}
