package solve

// Obstacle is a rule of a problem that a change to an answer would break.
type Obstacle struct {
	// Rule is "allowed", "capacity", "route", "link", "spread", "apart", "together" or "max_moves".
	Rule string `json:"rule"`
	// Resource names the capacity, for that rule.
	Resource string `json:"resource,omitzero"`
	// Excess is how far a limit would be passed. It is 0 for a rule without an amount.
	Excess float64 `json:"excess,omitzero"`
	// Message describes the changed answer's fault.
	Message string `json:"message"`
}
