// Package rules is the language of the learning classifier system of Nowacki,
// Pycka and Seredyński: what a task's agent sees, what it can do, and the rules
// that lead from one to the other. [schedule.Learn] runs the system.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Bits is the length of a message.
const Bits = 7

// Message is what an agent sees of its task. The paper's bit 0 is the highest.
//
// Three bits say whether the task has predecessors, successors, and brothers,
// which share a predecessor with it. Two [Company] values follow: that of its MRT
// successors and that of its MRT predecessors. An MRT (message ready time)
// predecessor is one whose data arrives last.
type Message uint8

// Company says how many of some tasks share a task's processor.
type Company uint8

// The values of a company, as the paper codes them.
const (
	NoneHere  Company = 0b00
	SomeHere  Company = 0b01
	NoneExist Company = 0b10
	AllHere   Company = 0b11
)

func (m Message) String() string { return fmt.Sprintf("%0*b", Bits, uint8(m)) }

// Condition matches the messages that equal Value wherever Care has a bit set.
type Condition struct{ Care, Value Message }

// Matches reports whether a message meets the condition.
func (c Condition) Matches(m Message) bool { return (m^c.Value)&c.Care == 0 }

// String writes the condition in 0, 1 and #, which matches either.
func (c Condition) String() string {
	symbols := []byte(c.Value.String())
	for i, care := range c.Care.String() {
		if care == '0' {
			symbols[i] = '#'
		}
	}
	return string(symbols)
}

// MarshalText is [Condition.String].
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what String writes, with any spaces in it.
func (c *Condition) UnmarshalText(text []byte) error {
	symbols := strings.ReplaceAll(string(text), " ", "")
	if len(symbols) != Bits || strings.Trim(symbols, "01#") != "" {
		return solve.Inputf("the condition %q is not %d symbols of 0, 1 and #", text, Bits)
	}
	*c = Condition{}
	for _, symbol := range symbols {
		if c.Care, c.Value = c.Care<<1, c.Value<<1; symbol != '#' {
			c.Care, c.Value = c.Care|1, c.Value|Message(symbol-'0')
		}
	}
	return nil
}

// Action is what an agent does with its task.
type Action uint8

// The actions, numbered as in the paper.
const (
	DoNothing Action = iota
	RandomAction
	ToRandomProcessor
	ToPredecessor
	ToSuccessor
	ToFewestNeighbours
	ToMRTSuccessor
	ToMRTPredecessor
	// Actions is their number.
	Actions = iota
)

var actionNames = []string{
	"do_nothing", "random_action", "random_node", "pred_rnd", "succ_rnd", "less_neighbours", "succ_MRT", "pred_MRT",
}

// String returns the paper's name for the action, which must be one of the above.
func (a Action) String() string { return actionNames[a] }

// MarshalText is [Action.String].
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an action's name, in any letter case.
func (a *Action) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(actionNames, func(name string) bool { return strings.EqualFold(name, string(text)) })
	if i < 0 {
		return solve.Inputf("unknown action %q%s", text, suggest.Hint(string(text), slices.Values(actionNames)))
	}
	*a = Action(i)
	return nil
}

// Rule is one classifier. Of the rules that match a message, the strongest acts.
type Rule struct {
	Condition Condition
	Action    Action
	Strength  float64
}

// Most is the largest number of rules in a system.
const Most = 10_000

// Validate returns a [*solve.InputError] unless a system can begin with the rules.
func Validate(rules []Rule) error {
	if len(rules) < 2 || len(rules) > Most {
		return solve.Inputf("there are %d rules; give from 2 to %d", len(rules), Most)
	}
	for i, rule := range rules {
		if rule.Action >= Actions || rule.Condition.Care>>Bits != 0 || !solve.Usable(rule.Strength) {
			return solve.Inputf("rule %d has action %d and strength %v; give one of the %d actions and a strength of 0 or more",
				i, rule.Action, rule.Strength, Actions)
		}
	}
	return nil
}

// Step is one agent's turn. Its slices are good only during the call that receives it.
type Step struct {
	// Task is the agent's task, and Message what it saw.
	Task    int
	Message Message
	// Matching lists the rules that matched, by index. Winner is the one that acted, or -1.
	Matching []int
	Winner   int
	// Covered says that no rule matched, and the winner was made for this message.
	Covered bool
	// Chosen is the winner's action, and Done what that came to if it was [RandomAction].
	Chosen, Done Action
	// The task moved From one processor To another, or stayed if they are equal.
	From, To int
	// Before and After are the makespans. Undone says that the move was taken back.
	Before, After float64
	Undone        bool
	Reward        float64
	// Rules is the system after its taxes and reward.
	Rules []Rule
}
