package traffic

import "github.com/placespan/placespan/place"

// Reports sums what a service mesh says of each pair. Both ends report the
// same calls, so the reporter that saw most is the one that counts.
type Reports struct {
	edgeOf map[[2]int]int
	seen   map[view]float64
}

type view struct {
	edge     int
	reporter string
}

// Add returns the edges, one for each pair, with a further report.
func (r *Reports) Add(edges []place.Edge, e place.Edge, reporter string) []place.Edge {
	if r.edgeOf == nil {
		r.edgeOf, r.seen = map[[2]int]int{}, map[view]float64{}
	}
	i, known := r.edgeOf[[2]int{e.From, e.To}]
	if !known {
		i, edges = len(edges), append(edges, e)
		r.edgeOf[[2]int{e.From, e.To}] = i
	}
	r.seen[view{i, reporter}] += e.Volume
	edges[i].Volume = max(edges[i].Volume, r.seen[view{i, reporter}])
	return edges
}

// Qualified returns namespace/name, or the name alone if its namespace is not known.
func Qualified(namespace, name string) string {
	if namespace == "" || namespace == "unknown" {
		return name
	}
	return namespace + "/" + name
}
