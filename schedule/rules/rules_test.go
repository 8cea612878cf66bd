package rules

import "testing"

func TestThePapersExampleRule(t *testing.T) {
	rule := Rule{Action: 6}
	if err := rule.Condition.UnmarshalText([]byte("#1 #0 0 #0")); err != nil {
		t.Fatal(err)
	}
	want := "IF it has successors AND all its MRT successors are elsewhere AND none of its MRT predecessors is with it THEN join an MRT successor"
	if rule.String() != want || rule.Condition.String() != "#1#00#0" {
		t.Errorf("%s reads %q", rule.Condition, rule)
	}
	for message, want := range map[Message]bool{0b0100010: true, 0b1110000: true, 0b1011000: false, 0b0100011: false} {
		if rule.Condition.Matches(message) != want {
			t.Errorf("matches %s: %v", message, !want)
		}
	}
}

func TestFaultyText(t *testing.T) {
	if new(Condition).UnmarshalText([]byte("01#2010")) == nil || new(Action).UnmarshalText([]byte("succ")) == nil {
		t.Error("faulty text was read")
	}
}
