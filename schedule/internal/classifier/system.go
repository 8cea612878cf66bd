package classifier

import (
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/rules"
)

// system is the rules, with their auction, credit and discovery: section 2 of the paper.
type system struct {
	settings settings
	rand     *rng.Rand
	rules    []rules.Rule
	steps    int

	// The last auction.
	matching []int
	winner   int
	covered  bool
}

const (
	noWinner = -1
	// allSymbols selects the whole of a condition.
	allSymbols = 1<<rules.Bits - 1
	// faintest is the strength below which a rule has none. Taxes would otherwise take it to slow, denormal numbers.
	faintest = 1e-100
)

func newSystem(s settings, loaded []rules.Rule, rand *rng.Rand) system {
	y := system{settings: s, rand: rand, rules: slices.Clone(loaded), winner: noWinner}
	for loaded == nil && len(y.rules) < s.rules {
		y.rules = append(y.rules, y.randomRule(rules.Message(rand.Uint64()), s.strength))
	}
	return y
}

// randomRule returns a rule that matches a message, and has a random action.
func (y *system) randomRule(message rules.Message, strength float64) rules.Rule {
	care := allSymbols &^ y.someSymbols(y.settings.wildcard)
	return rules.Rule{
		Condition: rules.Condition{Care: care, Value: message & care},
		Action:    rules.Action(y.rand.IntN(rules.Actions)),
		Strength:  strength,
	}
}

func (y *system) someSymbols(chance float64) (symbols rules.Message) {
	for bit := range rules.Bits {
		if y.rand.Chance(chance) {
			symbols |= 1 << bit
		}
	}
	return symbols
}

// auction returns the action of the strongest rule that matches, with ties at random.
func (y *system) auction(message rules.Message) rules.Action {
	y.matching, y.winner = y.matching[:0], noWinner
	highest, ties := -1.0, 0
	for i := range y.rules {
		rule := &y.rules[i]
		if !rule.Condition.Matches(message) {
			continue
		}
		if y.matching = append(y.matching, i); rule.Strength > highest {
			highest, ties = rule.Strength, 0
		}
		if rule.Strength == highest {
			if ties++; y.rand.IntN(ties) == 0 {
				y.winner = i
			}
		}
	}
	if y.covered = y.winner == noWinner && y.settings.cover; y.covered {
		y.winner = y.weakest(noWinner)
		y.rules[y.winner] = y.randomRule(message, y.total()/float64(len(y.rules)))
		y.matching = append(y.matching, y.winner)
	}
	if y.winner == noWinner {
		return rules.DoNothing
	}
	return y.rules[y.winner].Action
}

// settle collects the taxes of the last auction, and splits a reward among its bidders.
func (y *system) settle(reward float64) {
	for i := range y.rules {
		if y.rules[i].Strength *= 1 - y.settings.lifeTax; y.rules[i].Strength < faintest {
			y.rules[i].Strength = 0
		}
	}
	if y.winner == noWinner {
		return
	}
	y.rules[y.winner].Strength *= 1 - y.settings.winnerTax
	share := reward / float64(len(y.matching))
	for _, i := range y.matching {
		y.rules[i].Strength = float64(y.rules[i].Strength*(1-y.settings.bidTax)) + share
	}
}

// age counts a step, and breeds the rules when it is time.
func (y *system) age() {
	if y.steps++; y.steps == y.settings.period && y.settings.learn {
		y.steps = 0
		y.breed()
	}
}

// breed replaces the two weakest rules with the children of two strong ones.
func (y *system) breed() {
	first, second := y.rules[y.roulette()], y.rules[y.roulette()]
	first.Strength = (first.Strength + second.Strength) / 2
	second.Strength = first.Strength
	if y.rand.Chance(y.settings.crossover) {
		// The action is the last symbol, so it is always behind the cut.
		behind := rules.Message(1)<<y.rand.IntN(rules.Bits) - 1
		first.Condition, second.Condition = splice(first.Condition, second.Condition, behind), splice(second.Condition, first.Condition, behind)
		first.Action, second.Action = second.Action, first.Action
	}
	weakest := y.weakest(noWinner)
	next := y.weakest(weakest)
	y.rules[weakest], y.rules[next] = y.mutated(first), y.mutated(second)
}

// splice returns a condition with some symbols taken from another.
func splice(own, other rules.Condition, symbols rules.Message) rules.Condition {
	return rules.Condition{Care: own.Care&^symbols | other.Care&symbols, Value: own.Value&^symbols | other.Value&symbols}
}

func (y *system) mutated(rule rules.Rule) rules.Rule {
	fresh := y.randomRule(rules.Message(y.rand.Uint64()), rule.Strength)
	rule.Condition = splice(rule.Condition, fresh.Condition, y.someSymbols(y.settings.mutation))
	if y.rand.Chance(y.settings.mutation) {
		rule.Action = fresh.Action
	}
	return rule
}

func (y *system) total() float64 {
	total := 0.0
	for i := range y.rules {
		total += y.rules[i].Strength
	}
	return total
}

func (y *system) roulette() int {
	left := float64(y.total() * y.rand.Float64())
	for i := range y.rules {
		if left -= y.rules[i].Strength; left < 0 {
			return i
		}
	}
	return y.rand.IntN(len(y.rules))
}

func (y *system) weakest(except int) int {
	weakest := noWinner
	for i := range y.rules {
		if i != except && (weakest == noWinner || y.rules[i].Strength < y.rules[weakest].Strength) {
			weakest = i
		}
	}
	return weakest
}
