package place

import (
	"fmt"
	"io"
	"math"

	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place/internal/mps"
	"github.com/placespan/placespan/place/internal/tally"
	"github.com/placespan/placespan/solve"
)

// These keep a linear program to a gigabyte or two, far past what a solver finishes.
const (
	maxVariables = 4_000_000
	maxEntries   = 16_000_000
)

// WriteMPS writes the problem as a mixed-integer linear program in free MPS, with
// the same least cost. The variable x_m2_r0_p5 is 1 if the first replica of the
// third module runs on the sixth processor; comments give the names.
//
// The error is a [*solve.InputError], and nothing is written, if the problem is
// at fault, too large, or routes locally where a lower level is the farther.
func WriteMPS(w io.Writer, p *Problem) error {
	in, err := newInstance(p)
	if err != nil {
		return err
	}
	l := linear{instance: in, links: map[[2]int]*mps.Row{}}
	if err := l.refusal(); err != nil {
		return err
	}
	l.addChoices()
	l.addCapacities()
	l.addPrices()
	l.addEdges()
	l.addRules()
	l.addSpreads()
	l.addMoves()
	return l.Write(w)
}

// linear builds the program. Users' names appear in its comments alone.
type linear struct {
	*instance
	mps.Program
	// on holds, by unit and processor, the variable that puts it there, or nil.
	on    [][]*mps.Column
	links map[[2]int]*mps.Row
}

func (l *linear) refusal() error {
	variables := float64(l.replicas()) * float64(l.processors())
	// Each rule, spread and locally routed edge puts the variables of its replicas in rows of its own.
	counted := 0
	for index := range l.Rules {
		counted += l.replicasOf(l.Rules[index].members())
	}
	for i := range l.Modules {
		counted += l.count(i) * len(l.Modules[i].Spread)
	}
	for e := range l.Edges {
		edge := &l.Edges[e]
		if !l.routedLocally(edge) {
			variables += float64(l.choices(edge.From) * l.choices(edge.To))
			continue
		}
		counted += (l.count(edge.From) + l.count(edge.To)) * len(l.tiers)
		for t, tier := range l.tiers {
			if variables += float64(tier.Count); t > 0 && tier.distance > l.tiers[t-1].distance {
				return solve.Inputf("MPS cannot hold routing: local where a level's distance, %s, is more than that of the level above, %s; use routing: even, or distances that fall",
					unit.Format(tier.distance), unit.Format(l.tiers[t-1].distance))
			}
		}
	}
	if variables > maxVariables {
		return solve.Inputf("as MPS the problem has about %s variables, and the limit is %d; use fewer modules, edges or processors", unit.Format(variables), maxVariables)
	}
	if entries := float64(counted) * float64(l.processors()); entries > maxEntries {
		return solve.Inputf("as MPS the rules and local routing take about %s coefficients, and the limit is %d; use fewer rules, replicas or processors", unit.Format(entries), maxEntries)
	}
	return nil
}

// choices returns how many variables place a module.
func (l *linear) choices(module int) float64 {
	if allowed := l.Modules[module].Allowed; allowed != nil {
		return float64(len(allowed) * l.count(module))
	}
	return float64(l.processors()) * float64(l.count(module))
}

func (l *linear) addChoices() {
	for k, processor := range l.Platform.Processors {
		l.Note(fmt.Sprintf("p%d", k), processor.Name)
	}
	for i := range l.Modules {
		module := &l.Modules[i]
		l.Note(fmt.Sprintf("m%d", i), module.Name)
		open := l.open(i)
		for replica := range module.Count() {
			once, on := l.Row(fmt.Sprintf("once_m%d_r%d", i, replica), mps.Exactly, 1), make([]*mps.Column, l.processors())
			for _, k := range open {
				on[k] = l.Binary(fmt.Sprintf("x_m%d_r%d_p%d", i, replica, k))
				on[k].Cost = module.Cost.On(k)
				on[k].Add(once, 1)
			}
			l.on = append(l.on, on)
		}
	}
}

// addUnits puts each variable of some units in its processor's row, if that has one.
func (l *linear) addUnits(units [][]*mps.Column, rowOf func(k int) (*mps.Row, float64)) {
	for _, on := range units {
		for k, column := range on {
			if row, value := rowOf(k); column != nil && row != nil {
				column.Add(row, value)
			}
		}
	}
}

func (l *linear) unitsOf(module int) [][]*mps.Column { return l.on[l.first[module]:l.first[module+1]] }

// addByGroup counts some units, so many times each, in the rows of their processors' groups.
func (l *linear) addByGroup(units [][]*mps.Column, rows []*mps.Row, groupOf []int, value float64) {
	l.addUnits(units, func(k int) (*mps.Row, float64) { return rows[groupOf[k]], value })
}

// rows adds a row for each group.
func (l *linear) rows(name string, groups int, sense mps.Sense, limit float64) []*mps.Row {
	rows := make([]*mps.Row, groups)
	for g := range rows {
		rows[g] = l.Row(fmt.Sprintf("%s_%d", name, g), sense, limit)
	}
	return rows
}

func (l *linear) addCapacities() {
	for r, resource := range l.resources {
		l.Note(fmt.Sprintf("c%d", r), resource.name)
		rows := make([]*mps.Row, l.processors())
		for k, limit := range resource.limit {
			if !math.IsInf(limit, 1) {
				rows[k] = l.Row(fmt.Sprintf("room_c%d_p%d", r, k), mps.AtMost, limit)
			}
		}
		for i := range l.Modules {
			l.addUnits(l.unitsOf(i), func(k int) (*mps.Row, float64) { return rows[k], resource.demand[i].On(k) })
		}
	}
}

func (l *linear) addPrices() {
	for k, processor := range l.Platform.Processors {
		if processor.Price == 0 {
			continue
		}
		used := l.Binary(fmt.Sprintf("used_p%d", k))
		used.Cost = processor.Price
		for unit, on := range l.on {
			if on[k] != nil {
				row := l.Row(fmt.Sprintf("uses_u%d_p%d", unit, k), mps.AtMost, 0)
				on[k].Add(row, 1)
				used.Add(row, -1)
			}
		}
	}
}

func (l *linear) addRules() {
	for index := range l.Rules {
		rule := &l.Rules[index]
		groups := l.groupings[rule.Label]
		var units [][]*mps.Column
		for _, i := range rule.members() {
			units = append(units, l.unitsOf(i)...)
		}
		if len(rule.Apart) > 0 {
			l.addByGroup(units, l.rows(fmt.Sprintf("apart%d", index), groups.Count, mps.AtMost, 1), groups.Of, 1)
		}
		for u := 1; u < len(units) && len(rule.Together) > 0; u++ {
			rows := l.rows(fmt.Sprintf("together%d_u%d", index, u), groups.Count, mps.Exactly, 0)
			l.addByGroup(units[u-1:u], rows, groups.Of, 1)
			l.addByGroup(units[u:u+1], rows, groups.Of, -1)
		}
	}
}

// addSpreads keeps each eligible group's count between a free floor and that plus the skew.
func (l *linear) addSpreads() {
	for i := range l.Modules {
		for index, spread := range l.Modules[i].Spread {
			groups, name := l.groupings[spread.Label], fmt.Sprintf("spread%d_m%d", index, i)
			floor, least, most := l.Real(name, math.Inf(1)), make([]*mps.Row, groups.Count), make([]*mps.Row, groups.Count)
			for k, column := range l.unitsOf(i)[0] {
				if g := groups.Of[k]; column != nil && least[g] == nil {
					least[g] = l.Row(fmt.Sprintf("%s_least_%d", name, g), mps.AtLeast, 0)
					most[g] = l.Row(fmt.Sprintf("%s_most_%d", name, g), mps.AtMost, float64(spread.Skew))
					floor.Add(least[g], -1)
					floor.Add(most[g], -1)
				}
			}
			l.addByGroup(l.unitsOf(i), least, groups.Of, 1)
			l.addByGroup(l.unitsOf(i), most, groups.Of, 1)
		}
	}
}

// addMoves charges for every running replica, and refunds those that stay.
func (l *linear) addMoves() {
	var stays []*mps.Column
	running := 0
	for i := range l.Modules {
		module := &l.Modules[i]
		count := min(len(module.Current), module.Count())
		running, l.Constant = running+count, l.Constant+float64(float64(count)*module.MoveCost)
		for _, held := range tally.Of(module.Current, nil) {
			name := fmt.Sprintf("stay_m%d_p%d", i, held.Group)
			stay, row := l.Real(name, float64(held.Count)), l.Row("may_"+name, mps.AtMost, 0)
			stay.Cost, stays = -module.MoveCost, append(stays, stay)
			stay.Add(row, 1)
			for _, on := range l.unitsOf(i) {
				if on[held.Group] != nil {
					on[held.Group].Add(row, -1)
				}
			}
		}
	}
	if running > l.maxMoves() {
		row := l.Row("max_moves", mps.AtLeast, float64(running-l.maxMoves()))
		for _, stay := range stays {
			stay.Add(row, 1)
		}
	}
}
