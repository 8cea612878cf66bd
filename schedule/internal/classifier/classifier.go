// Package classifier is the scheduler of Nowacki, Pycka and Seredyński,
// "Multiprocessor Scheduling with Support by Genetic Algorithms-based Learning
// Classifier System".
//
// Each task has an agent. In turn, each describes its task's situation in a
// message, one system of rules answers with an action that may move the task,
// and the rules are rewarded by what that does to the makespan.
package classifier

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/policy"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/schedule/rules"
)

// settings holds the parameters. Those that the paper leaves out are our reading of it.
type settings struct {
	rules                      int
	strength, wildcard         float64
	better, same, worse        float64
	lifeTax, bidTax, winnerTax float64
	period                     int
	crossover, mutation        float64
	learn, undo, cover         bool
	patience                   int
}

// Configure reads the method's parameters.
func Configure(p *method.Params) search.Method {
	const largest = 1e9
	paper, patience := p.Paper(), 30
	if paper {
		patience = 0
	}
	s := settings{
		rules:     p.Int("rules", 20, 2, rules.Most, "rules in the system, unless some are loaded"),
		strength:  p.Float("strength", 300, 0, largest, "a new rule's strength"),
		wildcard:  p.Chance("wildcard", 0.5, "chance of # in each symbol of a new condition"),
		better:    p.Float("reward-better", 100, 0, largest, "reward for a shorter makespan"),
		same:      p.Float("reward-same", 1, 0, largest, "reward for the same makespan, or an impossible action"),
		worse:     p.Float("reward-worse", 0, 0, largest, "reward for a longer makespan"),
		lifeTax:   p.Chance("life-tax", 0.001, "share of its strength that every rule pays each step"),
		bidTax:    p.Chance("bid-tax", 0.01, "share that each matching rule pays"),
		winnerTax: p.Chance("winner-tax", 0.1, "share that the winner pays"),
		period:    p.Int("ga-period", 100, 0, largest, "steps between breedings of the rules; 0 for never"),
		crossover: p.Chance("crossover", 1, "chance that two parent rules are crossed at one cut"),
		mutation:  p.Chance("mutation", 0.05, "chance that each symbol of a child rule is drawn anew"),
		learn:     p.Bool("learn", true, "false takes random actions in place of rules, as a control"),
		undo:      p.Bool("undo", !paper, "take back a move that lengthens the schedule"),
		cover:     p.Bool("cover", !paper, "make a rule for a message that none matches"),
		patience:  p.Int("restart", patience, 0, largest, "rounds without improvement before a new random allocation; 0 for never"),
	}
	return s.solve
}

// idleSteps is how many steps without a move end the search, since they spend no evaluations.
const idleSteps = 1_000_000

func (s settings) solve(state *search.Search) error {
	p, err := policy.New(state.Model)
	if err != nil {
		return err
	}
	state.RaiseCheaply()
	state.Batch(1, 1, func(_ int, job *search.Job) {
		r := newRun(s, state, p, job)
		for idle := 0; idle < idleSteps && job.Spend(r.stepWork); idle++ {
			if r.step() {
				idle = 0
			}
		}
		state.Learning.Rules = r.system.rules
	})
	return nil
}

// run is the agents and their rules at work on one allocation.
type run struct {
	settings
	agents
	system    system
	job       *search.Job
	evaluator *policy.Evaluator
	// trial receives the timing of a move, and trades places with the agents' if the move stays.
	trial    *policy.Timing
	stepWork int
	trace    func(rules.Step) bool

	next int32
	// record is the shortest makespan since the last restart, stale steps ago.
	record model.Time
	stale  int
}

func newRun(s settings, state *search.Search, p *policy.Policy, job *search.Job) *run {
	m := state.Model
	r := &run{
		settings: s, agents: newAgents(m, &job.Rand), system: newSystem(s, state.Learning.Rules, &job.Rand),
		job: job, evaluator: p.NewEvaluator(), trial: policy.NewTiming(m), trace: state.Learning.Trace,
	}
	r.stepWork = 40 + 3*len(r.system.rules) + 6*m.Edges()/m.Tasks
	job.Evaluate(r.evaluator.Work) // the first allocation is timed whatever the budget
	r.begin(state.Allocation())
	return r
}

// begin starts from an allocation, at random where it has no processor for a task.
func (r *run) begin(allocation []int32) {
	r.model.Allocate(r.where, allocation, r.rand)
	r.evaluator.Time(r.where, r.timing)
	r.job.Record(r.model.Forward, r.where, r.timing.Finish, r.timing.Makespan)
	r.record, r.stale = r.timing.Makespan, 0
}

// step gives the next agent its turn, and reports whether that took an evaluation.
func (r *run) step() (evaluated bool) {
	v := r.next
	r.next = (v + 1) % int32(r.model.Tasks)
	message, before, from := r.observe(v), r.timing.Makespan, r.where[v]
	chosen := rules.Action(r.rand.IntN(rules.Actions))
	if r.learn {
		chosen = r.system.auction(message)
	}
	done, to := r.act(v, chosen)
	after, reward := before, r.same
	if evaluated = to != from; evaluated {
		if !r.job.Evaluate(r.evaluator.Work) {
			return false
		}
		after = r.move(v, to)
	}
	switch {
	case after < before:
		reward = r.better
	case after > before:
		reward = r.worse
	}
	if r.learn {
		r.system.settle(reward)
	}
	if r.trace != nil && !r.trace(rules.Step{
		Task: int(v), Message: message, Matching: r.system.matching, Winner: r.system.winner, Covered: r.system.covered,
		Chosen: chosen, Done: done, From: int(from), To: int(to), Undone: r.where[v] != to,
		Before: r.model.Grid.Value(before), After: r.model.Grid.Value(after), Reward: reward, Rules: r.system.rules,
	}) {
		r.trace = nil
	}
	r.system.age()
	if r.stale++; r.patience > 0 && r.stale >= r.patience*r.model.Tasks && r.job.Evaluate(r.evaluator.Work) {
		r.begin(nil)
		return true
	}
	return evaluated
}

// move tries task v on another processor, and returns the makespan with it there.
func (r *run) move(v, to int32) model.Time {
	from := r.where[v]
	r.where[v] = to
	r.evaluator.Time(r.where, r.trial)
	makespan := r.trial.Makespan
	if r.undo && makespan > r.timing.Makespan {
		r.where[v] = from
		return makespan
	}
	r.timing, r.trial = r.trial, r.timing
	if makespan < r.record {
		r.record, r.stale = makespan, 0
		r.job.Record(r.model.Forward, r.where, r.timing.Finish, makespan)
	}
	return makespan
}
