package solve

// Algorithm describes one method that [Options].Algorithm can name.
type Algorithm struct {
	Name, About string
	Budget      Budget
	Parameters  []Parameter
}

// Budget says what an algorithm does with the budget of [Options].
type Budget int

// The ways to use a budget.
const (
	// SpendsWork searches for as long as an effort or a deadline allows, and refuses Evaluations.
	SpendsWork Budget = iota
	// SpendsEvaluations evaluates whole answers, and takes any kind of budget.
	SpendsEvaluations
	// SpendsNothing makes one answer whatever the budget.
	SpendsNothing
)

// Parameter describes one key of [Options].Params.
type Parameter struct {
	Name, Default, About string
}
