// Package workflow holds what the readers of workflows share: fitting recorded
// demands and file sizes to a platform that may not speak of them.
package workflow

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

// Memory is the resource that recorded memory is a demand for, in bytes.
const Memory = "memory"

// maxSharedDemands keeps the search for an equal demand cheap where all differ.
const maxSharedDemands = 4096

// Column is every task's demand for one resource.
type Column struct {
	Resource string
	Amounts  []float64
}

// Unstated returns the demand of a task that states none for a resource.
func Unstated(resource string) float64 {
	if resource == schedule.Cores {
		return 1
	}
	return 0
}

func (c Column) stated(amount float64) bool { return amount != Unstated(c.Resource) }

// Demand gives the tasks of p their demands. A recording tells of more than a
// user may care to limit, so a resource that the platform leaves out is
// unlimited, with a note.
func Demand(p *source.Problem, columns ...Column) {
	columns = slices.DeleteFunc(columns, func(c Column) bool { return !slices.ContainsFunc(c.Amounts, c.stated) })
	if len(columns) == 0 {
		return
	}
	p.Fits = append(p.Fits, func(on *platform.Platform) (notes []string) {
		kept := columns
		if len(on.Processors) > 0 {
			kept, notes = limited(on.ResourceNames(), columns)
		}
		setDemands(p.Schedule.Tasks, kept)
		return notes
	})
}

func setDemands(tasks []schedule.Task, columns []Column) {
	shared := map[string]platform.Resources{}
	var key []byte
	for i := range tasks {
		key = key[:0]
		for _, c := range columns {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(c.Amounts[i]))
		}
		demand, known := shared[string(key)]
		if !known {
			if demand = demandOf(columns, i); len(shared) < maxSharedDemands {
				shared[string(key)] = demand
			}
		}
		tasks[i].Demand = demand
	}
}

func demandOf(columns []Column, task int) platform.Resources {
	var demand platform.Resources
	for _, c := range columns {
		if amount := c.Amounts[task]; c.stated(amount) {
			if demand == nil {
				demand = platform.Resources{}
			}
			demand[c.Resource] = amount
		}
	}
	return demand
}

// limited keeps the columns whose resources are listed.
func limited(listed []string, columns []Column) (kept []Column, notes []string) {
	if len(listed) == 0 {
		return columns, []string{"each processor runs one task at a time, whatever it demands; " +
			"for tasks that share a machine, give a capacity, as in --on 1 --capacity cores=32,memory=128Gi"}
	}
	for _, resource := range listed {
		// It may be another spelling of a demand, as mem is of memory. Validation asks which.
		if resource != schedule.Cores && resource != Memory && !slices.ContainsFunc(columns, func(c Column) bool { return c.Resource == resource }) {
			return columns, nil
		}
	}
	for _, c := range columns {
		if slices.Contains(listed, c.Resource) {
			kept = append(kept, c)
		} else {
			notes = append(notes, fmt.Sprintf("assumed no limit on %s, as the platform has no capacity for it", source.Quote(c.Resource)))
		}
	}
	return kept, notes
}
