package place

import "slices"

// Nowhere is the processor of a replica that does not run.
const Nowhere = -1

// Action is what a [Move] does to its replica.
type Action string

// The actions. Only a Pause takes down a replica that the placement keeps.
const (
	// Relocate starts the replica on To and, once it runs, stops it on From.
	Relocate Action = "move"
	// Park relocates it to a spare processor, to make room. A later move takes it on.
	Park Action = "park"
	// Pause stops it, because no spare room was found. It is down until its Resume.
	Pause  Action = "pause"
	Resume Action = "resume"
	// Start adds a new replica, and Stop removes a surplus one.
	Start Action = "start"
	Stop  Action = "stop"
)

// Move is one step of a [Replan]. It must be complete before the next begins.
type Move struct {
	Action Action
	// Replica is an index into the module's Current. New replicas are numbered on from there.
	Module, Replica int
	// From and To are processors, or Nowhere.
	From, To int
}

// Replan is the way from the modules' current processors to a placement.
//
// No move starts a replica where it is not allowed, or where it would take a
// resource past its capacity. The balance, link capacities and the other rules
// hold once all moves are made.
type Replan struct {
	Moves []Move
	// Before is the cost of the replicas that run today, however many they are.
	Before float64
	// Broken describes the first capacity or rule that they break, if any.
	Broken string
	// Emptied lists the processors that hold something today and nothing afterwards.
	Emptied []int
}

// Count returns how many moves have one of the actions.
func (r *Replan) Count(actions ...Action) (count int) {
	for _, move := range r.Moves {
		if slices.Contains(actions, move.Action) {
			count++
		}
	}
	return count
}

// Moves orders the moves from the modules' current processors to a placement,
// laid out as [Result.Processors]. Its errors are those of [Check].
func Moves(p *Problem, processors []int) (*Replan, error) {
	c, err := checkValid(p, processors)
	if err != nil {
		return nil, err
	}
	return c.replan(processors), nil
}

// running reports whether any module has a current processor.
func (p *Problem) running() bool {
	return slices.ContainsFunc(p.Modules, func(m Module) bool { return len(m.Current) > 0 })
}

func (in *instance) replan(placement []int) *Replan {
	plan := &Replan{Moves: in.order(in.changes(placement))}
	if !in.running() {
		return plan
	}
	today, current := in.today()
	emptied := make([]bool, in.processors())
	for _, k := range current {
		emptied[k] = true
	}
	for _, k := range placement {
		emptied[k] = false
	}
	for k := range emptied {
		if emptied[k] {
			plan.Emptied = append(plan.Emptied, k)
		}
	}
	plan.Before, plan.Broken = today.instance(in.routes).firstViolation(current)
	return plan
}

// today returns the problem of the replicas that run now, and their placement.
func (p *Problem) today() (today *Problem, current []int) {
	today = p.only(slices.DeleteFunc(indexes(len(p.Modules)), func(i int) bool { return len(p.Modules[i].Current) == 0 }))
	for i := range today.Modules {
		module := &today.Modules[i]
		module.Replicas, current = len(module.Current), append(current, module.Current...)
	}
	return today, current
}

// changes lists, in no useful order, the fewest moves that lead to a placement.
func (in *instance) changes(placement []int) (changes []Move) {
	wanted := make([]int, in.processors())
	for i := range in.Modules {
		current := in.Modules[i].Current
		for replica, to := range destinations(current, placement[in.first[i]:in.first[i+1]], wanted) {
			switch {
			case replica >= len(current):
				changes = append(changes, Move{Start, i, replica, Nowhere, to})
			case to == Nowhere:
				changes = append(changes, Move{Stop, i, replica, current[replica], Nowhere})
			case to != current[replica]:
				changes = append(changes, Move{Relocate, i, replica, current[replica], to})
			}
		}
	}
	return changes
}

// renumber orders each module's replicas so that replica i is where the i-th of
// today's ends up, leaving out those that stop.
func (in *instance) renumber(placement []int) {
	wanted := make([]int, in.processors())
	for i := range in.Modules {
		if own := placement[in.first[i]:in.first[i+1]]; len(own) > 1 && len(in.Modules[i].Current) > 0 {
			copy(own, slices.DeleteFunc(destinations(in.Modules[i].Current, own, wanted), func(k int) bool { return k == Nowhere }))
		}
	}
}

// destinations returns where each running replica goes, and then each new one.
// As many as can stay. Wanted is scratch by processor, all 0 before and after.
func destinations(current, planned, wanted []int) []int {
	to := slices.Repeat([]int{Nowhere}, max(len(current), len(planned)))
	for _, k := range planned {
		wanted[k]++
	}
	for replica, k := range current {
		if wanted[k] > 0 {
			to[replica] = k
			wanted[k]--
		}
	}
	replica := 0
	for _, k := range planned {
		if wanted[k] > 0 {
			replica += slices.Index(to[replica:], Nowhere)
			to[replica] = k
			wanted[k]--
		}
	}
	return to
}
