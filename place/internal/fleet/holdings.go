package fleet

import "github.com/placespan/placespan/place/internal/model"

// holding is the replicas of one module on one processor, as a list of units.
type holding struct{ module, count, first int32 }

// holdings indexes a placement by processor and module.
type holdings struct {
	held [][]holding // by processor
	next []int32     // by unit, the next of its holding
}

func newHoldings(m *model.Model) holdings {
	return holdings{make([][]holding, m.Processors), make([]int32, m.Units())}
}

// find returns where processor k lists a module, or -1.
func (h *holdings) find(module, k int32) int {
	held := h.held[k]
	at := len(held) - 1
	for at >= 0 && held[at].module != module {
		at--
	}
	return at
}

func (h *holdings) put(module, unit, k int32) { h.putAt(h.find(module, k), module, unit, k) }

// putNext is put for units that come in order, and so can only join a processor's last holding.
func (h *holdings) putNext(module, unit, k int32) {
	last := len(h.held[k]) - 1
	if last >= 0 && h.held[k][last].module != module {
		last = -1
	}
	h.putAt(last, module, unit, k)
}

func (h *holdings) putAt(at int, module, unit, k int32) {
	if at < 0 {
		h.held[k] = append(h.held[k], holding{module, 1, unit})
	} else {
		own := &h.held[k][at]
		h.next[unit], own.first, own.count = own.first, unit, own.count+1
	}
}

func (h *holdings) take(module, k int32) (unit int32) {
	held := h.held[k]
	own := &held[h.find(module, k)]
	unit, own.first = own.first, h.next[own.first]
	if own.count--; own.count == 0 {
		*own, h.held[k] = held[len(held)-1], held[:len(held)-1]
	}
	return unit
}
