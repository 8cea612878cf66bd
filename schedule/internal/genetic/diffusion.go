package genetic

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/schedule/internal/search"
)

// torus is one population in which an individual mates only with its four neighbours.
type torus struct {
	operators
	width, height, bands int
	elitism              bool
}

// ConfigureDiffusion reads the parameters of the diffusion model.
func ConfigureDiffusion(p *method.Params) search.Method {
	return torus{
		width:     p.Int("width", 8, 1, 1024, "columns of the torus"),
		height:    p.Int("height", 8, 1, 1024, "rows of the torus"),
		bands:     p.Int("bands", 4, 1, 1024, "parts of the torus that run in parallel"),
		elitism:   p.Bool("elitism", true, "a child takes a cell only if it is no worse"),
		operators: readOperators(p),
	}.solve
}

func (t torus) solve(s *search.Search) error {
	cells := t.width * t.height
	w, err := newWorld(s, t.operators, cells, min(t.bands, cells))
	if err != nil {
		return err
	}
	bands := len(w.breeders)
	for s.Open() {
		w.inParallel(func(band int, b *breeder, job *search.Job) {
			for cell := band * cells / bands; cell < (band+1)*cells/bands; cell++ {
				t.renew(b, job, w.current, &w.next[cell], cell)
			}
		})
		w.current, w.next = w.next, w.current
	}
	return nil
}

// renew makes the next generation's individual for one cell.
func (t torus) renew(b *breeder, job *search.Job, current []individual, child *individual, cell int) {
	cells, column := len(current), cell%t.width
	neighbourhood := [...]int{
		cell, (cell + t.width) % cells, (cell + cells - t.width) % cells,
		cell - column + (column+1)%t.width, cell - column + (column+t.width-1)%t.width,
	}
	if !b.breed(job, child, current, neighbourhood[:]) || t.elitism && child.makespan > current[cell].makespan {
		child.set(&current[cell])
	}
}
