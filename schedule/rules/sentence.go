package rules

import "strings"

var actionSentences = [Actions]string{
	DoNothing:          "stay",
	RandomAction:       "take any other action, at random",
	ToRandomProcessor:  "move to a random processor",
	ToPredecessor:      "join a random predecessor",
	ToSuccessor:        "join a random successor",
	ToFewestNeighbours: "move to the processor with the fewest of its neighbours",
	ToMRTSuccessor:     "join an MRT successor",
	ToMRTPredecessor:   "join an MRT predecessor",
}

// companyClauses has a clause for each pair of symbols that says something. X stands for the tasks meant.
var companyClauses = map[string]string{
	"00": "all its X are elsewhere",
	"01": "only some of its X are with it",
	"10": "it has no X",
	"11": "all its X are with it",
	"0#": "some of its X are elsewhere",
	"1#": "none of its X is elsewhere",
	"#0": "none of its X is with it",
	"#1": "some of its X are with it",
}

// String writes the rule as an IF/THEN sentence.
func (r Rule) String() string {
	symbols := r.Condition.String()
	var clauses []string
	for i, relatives := range []string{"predecessors", "successors", "brothers"} {
		switch symbols[i] {
		case '0':
			clauses = append(clauses, "it has no "+relatives)
		case '1':
			clauses = append(clauses, "it has "+relatives)
		}
	}
	for i, relatives := range []string{"MRT successors", "MRT predecessors"} {
		if clause, says := companyClauses[symbols[3+2*i:][:2]]; says {
			clauses = append(clauses, strings.Replace(clause, "X", relatives, 1))
		}
	}
	if clauses == nil {
		clauses = []string{"it is any task"}
	}
	return "IF " + strings.Join(clauses, " AND ") + " THEN " + actionSentences[r.Action]
}
