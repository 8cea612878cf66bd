package format

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/kube"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Kubernetes is the part of an [Input] that says how to plan a cluster.
type Kubernetes struct {
	// Traffic is a file from Prometheus or Jaeger, or a table. Prices is a file of node prices and types.
	Traffic string `json:"traffic,omitzero"`
	Prices  string `json:"prices,omitzero"`
	// Routing is "even", the default, or "local".
	Routing string `json:"routing,omitzero"`
	// KeepSpread is "zones", the default, "nodes" or "none".
	KeepSpread string `json:"keep_spread,omitzero"`
	// Headroom is the share of a node that a plan leaves free, "10%" by default.
	Headroom string `json:"headroom,omitzero"`
	// MayMove lists, between commas, some of the [MayMoveKinds], as in "autoscaled,volumes".
	MayMove  string `json:"may_move,omitzero"`
	MaxMoves string `json:"max_moves,omitzero"`
	MoveCost string `json:"move_cost,omitzero"`
}

// MayMoveKinds returns the kinds of workload that stay where they are unless [Kubernetes].MayMove names them.
func MayMoveKinds() []string { return kube.Waivers() }

// ClusterReport returns nil unless r is an answer that [Problem.Solve] found for a Kubernetes cluster.
func (p *Problem) ClusterReport(r *Result) *kubeplan.Report {
	if p.kube == nil || r.Processors == nil {
		return nil
	}
	return p.kube.Report(r.Processors)
}

// readCluster stands in for the reader's read, since p keeps the cluster.
func (in Input) readCluster(p *Problem) (*source.Problem, error) {
	if in.On != "" || in.Balance != "" {
		return nil, solve.Inputf("--on and --balance are not used by the format kubernetes; nodes come from its files, or from --prices")
	}
	settings, err := in.clusterSettings()
	if err != nil {
		return nil, err
	}
	if p.kube, err = kube.Read(p.file, settings); err != nil {
		return nil, err
	}
	return &source.Problem{Place: p.kube.Problem(), Notes: p.kube.Notes, Unusable: p.kube.Unusable}, nil
}

func (k Kubernetes) clusterSettings() (s kube.Settings, err error) {
	choose := func(flag, given string, choices ...string) string {
		word := cmp.Or(strings.ToLower(strings.TrimSpace(given)), choices[0])
		if err == nil && !slices.Contains(choices, word) {
			err = solve.Inputf("unknown --%s %q; give one of %s", flag, given, strings.Join(choices, ", "))
		}
		return word
	}
	s.Traffic, s.Prices = k.Traffic, k.Prices
	s.Routing = platform.Routing(choose("routing", k.Routing, string(platform.Even), string(platform.Local)))
	s.Redundancy = choose("keep-spread", k.KeepSpread, kube.ZoneRedundancy, kube.NodeRedundancy, kube.NoRedundancy)
	for word := range strings.FieldsFuncSeq(k.MayMove, func(r rune) bool { return r == ',' || r == ' ' }) {
		s.MayMove = append(s.MayMove, choose("may-move", word, kube.Waivers()...))
	}
	if err != nil {
		return s, err
	}
	if s.Headroom, err = parseValue("--headroom ", cmp.Or(k.Headroom, "10%"), unit.Share); err != nil {
		return s, err
	}
	if s.Headroom >= 1 {
		return s, solve.Inputf("--headroom %q leaves no room for pods; give less than 100%%", k.Headroom)
	}
	if k.MaxMoves != "" {
		moves, err := strconv.Atoi(k.MaxMoves)
		if err != nil || moves < 0 {
			return s, solve.Inputf("--max-moves %q is no count; give a whole number, 0 or more", k.MaxMoves)
		}
		s.MaxMoves = &moves
	}
	if k.MoveCost != "" {
		s.MoveCost = new(float64)
		*s.MoveCost, err = parseValue("--move-cost ", k.MoveCost, unit.Number)
	}
	return s, err
}

func preparePatches(p *Problem, _ EmitOptions) (Emitter, error) {
	if p.kube == nil {
		return nil, solve.Inputf("--emit patches is for a Kubernetes cluster; give its files with --format kubernetes")
	}
	return func(w io.Writer, r *Result) error { return p.kube.WritePatches(w, r.Processors) }, nil
}
