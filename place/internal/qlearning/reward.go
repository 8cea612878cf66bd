package qlearning

import (
	"github.com/placespan/placespan/place/internal/model"
)

// Reward holds what equation 10 needs beside the scorer, in the user's units:
// the capacity that is left, over the cost that a step adds.
type Reward struct {
	// Room is the summed capacity of processors and links.
	Room float64
	// Demand is what a unit takes of it, indexed by module x processors + processor.
	Demand []float64
	// Flows lists, by module, the traffic that takes from it between two processors.
	Flows [][]Flow

	// Billed is the model whose costs count, if not the search's own.
	Billed *model.Model
	// Tick is what a tick of those costs is worth. Base is, by module, the cost
	// of a unit that the model charges before any is placed.
	Tick float64
	Base []float64

	// Clamp keeps the numerator from falling below 0, and Floor, above 0, is the least denominator.
	Clamp bool
	Floor float64
}

// Flow is the volume between a unit and each unit of a module.
type Flow struct {
	Module int
	Volume float64
}

// place puts a unit on processor k, and returns the reward for that.
func (a *Agent) place(unit, k int) float64 {
	r, module := &a.reward, a.ModuleOf(unit)
	a.room -= r.Demand[module*a.Processors+k]
	for _, flow := range r.Flows[module] {
		for _, l := range a.At[a.First[flow.Module]:a.First[flow.Module+1]] {
			if l != model.Unplaced && int(l) != k {
				a.room -= flow.Volume
			}
		}
	}
	before := a.billed.Cost()
	a.Shift(unit, k)
	if r.Billed != nil {
		a.billed.Shift(unit, k)
	}
	room, cost := a.room, r.Base[module]+float64(r.Tick*float64(a.billed.Cost()-before))
	if r.Clamp && room < 0 {
		room = 0
	}
	if cost < r.Floor {
		cost = r.Floor
	}
	return room / cost
}

// restart takes every unit off.
func (a *Agent) restart() {
	a.room = a.reward.Room
	a.Clear()
	if a.reward.Billed != nil {
		a.billed.Clear()
		a.work += a.billed.TakeWork()
	}
}
