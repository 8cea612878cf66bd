package place

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// The shares of the budget for a proof on a part of a problem, and for narrowing down a proof.
	partShare   = 0.05
	filterShare = 0.5
	// A part has at most maxPartUnits replicas, and maxTriedParts are tried.
	maxPartUnits  = 64
	maxTriedParts = 4
	// maxNamedLimits is the most limits that a reason lists.
	maxNamedLimits = 8
	// itemWork is that of copying and compiling a problem, for each module, edge, rule and processor.
	itemWork = 200
)

func (in *instance) compileWork() int {
	return itemWork * (len(in.Modules) + len(in.Edges) + len(in.Rules) + in.processors())
}

// limit is one thing that restricts a placement, and a way to lift it from a copy of the problem.
type limit struct {
	name string
	// lift reports false if that would not merely admit more placements.
	lift func(in *instance) bool
}

// refute takes a reason why there is no valid placement, if it is one.
func (s *search) refute(reason string) {
	if reason != "" {
		s.bound, s.reason = math.Inf(1), reason
	}
}

// refuteParts looks for modules that are joined by rules and have no valid
// placement even with no others about. It tries those that the state fails on.
func (s *search) refuteParts(state *model.State) {
	tried, parts := make([]bool, len(s.Modules)), 0
	rulesOf := make([][]int, len(s.Modules))
	for index := range s.Rules {
		for _, member := range s.Rules[index].members() {
			rulesOf[member] = append(rulesOf[member], index)
		}
	}
	for unit := 0; unit < state.Units() && parts < maxTriedParts && !s.settled(); unit++ {
		if i := state.ModuleOf(unit); !tried[i] && (rulesOf[i] != nil || s.Modules[i].Spread != nil) && state.Troubled(unit) {
			if modules := s.joined(i, rulesOf, tried); s.replicasOf(modules) <= maxPartUnits {
				parts++
				if part := s.part(modules); s.provesInfeasible(part, partShare/maxTriedParts) {
					s.refute(s.conflict(part))
				}
			}
		}
	}
}

// joined lists and marks the modules that a chain of rules leads to from one.
func (in *instance) joined(module int, rulesOf [][]int, marked []bool) []int {
	modules, followed := []int{module}, map[int]bool{}
	marked[module] = true
	for queue := []int{module}; len(queue) > 0; queue = queue[1:] {
		for _, index := range rulesOf[queue[0]] {
			if followed[index] {
				continue
			}
			followed[index] = true
			for _, member := range in.Rules[index].members() {
				if !marked[member] {
					marked[member], modules, queue = true, append(modules, member), append(queue, member)
				}
			}
		}
	}
	slices.Sort(modules)
	return modules
}

func (in *instance) replicasOf(modules []int) (replicas int) {
	for _, i := range modules {
		replicas += in.count(i)
	}
	return replicas
}

// part returns a copy of the problem with only some of its modules, under the same limits.
func (in *instance) part(modules []int) *instance {
	part := *in
	part.Problem, part.first, part.resources = in.only(modules), []int{0}, slices.Clone(in.resources)
	for n, i := range modules {
		part.first = append(part.first, part.first[n]+in.count(i))
	}
	for r := range part.resources {
		part.resources[r].demand = make([]PerProcessor, len(modules))
		for n, i := range modules {
			part.resources[r].demand[n] = in.resources[r].demand[i]
		}
	}
	return &part
}

// provesInfeasible reports whether branch and bound, within a share of the budget, shows that nothing is valid.
func (s *search) provesInfeasible(in *instance, share float64) (proven bool) {
	s.run.Batch(1, share, func(_ int, meter *portfolio.Meter) {
		if !meter.Spend(in.compileWork()) {
			return
		}
		cutoff := int64(model.NoCost)
		finished := exact.Search(in.compile().loose, cutoff, func(at []int32) int64 {
			if _, err := in.check(convert[int](at)); err == nil {
				cutoff = 0
			}
			return cutoff
		}, meter)
		proven = finished && cutoff > 0
	})
	return proven
}

// conflict names limits of a problem, known to have no valid placement, that
// are enough to rule out all. It lifts each in turn, for good if a proof remains.
func (s *search) conflict(in *instance) string {
	var needed []string
	limits, every := in.limits(), indexes(len(in.Modules))
	share := filterShare / float64(len(limits))
	for _, limit := range limits {
		if min(share, s.run.Left())*s.run.Work() > float64(in.compileWork()) {
			if looser := in.part(every); limit.lift(looser) && s.provesInfeasible(looser, share) {
				in = looser
				continue
			}
		}
		needed = append(needed, limit.name)
	}
	if rest := len(needed) - maxNamedLimits; rest > 0 {
		needed = append(needed[:maxNamedLimits], fmt.Sprintf("%d more", rest))
	}
	if len(needed) == 1 {
		return "no placement keeps " + needed[0]
	}
	return "no placement keeps all of these at once: " + strings.Join(needed, "; ")
}

func (in *instance) limits() (limits []limit) {
	add := func(name string, lift func(*instance)) {
		limits = append(limits, limit{name, func(in *instance) bool { lift(in); return true }})
	}
	if network := &in.Platform.Network; len(in.Edges) > 0 && (network.Capacity != nil || network.Links != nil) {
		add("the routes and capacities of the links", func(in *instance) { in.Edges = nil })
	}
	for r, resource := range in.resources {
		add(fmt.Sprintf("the limits on %q%s", resource.name, resource.cause()), func(in *instance) {
			in.resources[r].limit = slices.Repeat([]float64{math.Inf(1)}, in.processors())
		})
	}
	for index := range in.Rules {
		if !in.Rules[index].void() {
			add(in.ruleName(index), func(in *instance) { in.Rules[index] = voidRule })
		}
	}
	for i, module := range in.Modules {
		if module.Spread != nil {
			add(fmt.Sprintf("the spread of %q", module.Name), func(in *instance) { in.Modules[i].Spread = nil })
		}
		if module.Allowed != nil {
			limits = append(limits, limit{fmt.Sprintf("%q only on %s", module.Name, in.processorNames(module.Allowed)), func(in *instance) bool {
				in.Modules[i].Allowed = nil
				return in.Modules[i].Spread == nil // which would run over more groups
			}})
		}
	}
	return limits
}

// noteAttempt keeps what a placement that is not valid breaks, in case no better one is found.
func (s *search) noteAttempt(state *model.State) {
	if s.best == nil && !s.settled() {
		_, s.attempt = s.firstViolation(convert[int](state.At))
	}
}
