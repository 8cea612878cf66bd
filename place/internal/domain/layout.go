// Package domain divides a platform's processors the way that a graph should be
// divided over them: into the groups of a hierarchy, and those again in halves.
package domain

// maxTabulated limits a matrix of distances between parts to 4 MiB.
const maxTabulated = 1024

// Domain is the parts of a layout from Low up to High.
type Domain struct {
	Low, High int32
	// Halves is nil for a single part.
	Halves []Domain
	// position is what the layout needs to know for distances.
	position []int32
}

// Layout is a number of parts, their distances, and a way to halve them again and again.
// Distances are symmetric, on a scale of the layout's own, and at most MaxDistance.
type Layout struct {
	Root Domain
	// Nearest is the typical distance from a part to the one nearest to it.
	Nearest int64

	apart func(a, b *Domain) int64 // nil if all parts are 1 apart
	// between is apart for single parts.
	between func(a, b int32) int64
	// unwrapped is apart for a torus that is cut open, and otherwise nil.
	unwrapped func(a, b *Domain) int64
	// adjacent is nil unless the layout has a quicker way than to look at all parts.
	adjacent func(part int32) []int32
	matrix   []int32
}

// MaxDistance keeps the cost of any graph well inside an int64.
const MaxDistance = 1 << 20

// Even returns a layout whose parts are all 1 apart.
func Even(parts int) *Layout { return &Layout{Root: halve(0, int32(parts)), Nearest: 1} }

func halve(low, high int32) Domain {
	d := Domain{Low: low, High: high}
	if middle := (low + high) / 2; middle > low {
		d.Halves = []Domain{halve(low, middle), halve(middle, high)}
	}
	return d
}

func newLayout(root Domain, apart func(a, b *Domain) int64, between func(a, b int32) int64) *Layout {
	l := &Layout{Root: root, apart: apart, between: between}
	var sum, pairs int64
	var visit func(d *Domain)
	visit = func(d *Domain) {
		if d.Halves == nil {
			return
		}
		if d.High-d.Low == 2 {
			sum, pairs = sum+apart(&d.Halves[0], &d.Halves[1]), pairs+1
		}
		visit(&d.Halves[0])
		visit(&d.Halves[1])
	}
	visit(&l.Root)
	l.Nearest = max(sum/max(pairs, 1), 1)
	if parts := l.Parts(); parts <= maxTabulated {
		l.matrix = make([]int32, parts*parts)
		for a := range parts {
			for b := range a {
				distance := int32(between(int32(a), int32(b)))
				l.matrix[a*parts+b], l.matrix[b*parts+a] = distance, distance
			}
		}
	}
	return l
}

// Parts returns the number of parts.
func (l *Layout) Parts() int { return int(l.Root.High) }

// IsEven reports whether all parts are 1 apart.
func (l *Layout) IsEven() bool { return l.apart == nil }

// Apart returns the typical distance between two domains that share no part. If
// open, a torus counts as a mesh, in which a domain's two ends can be told apart.
func (l *Layout) Apart(a, b *Domain, open bool) int64 {
	switch {
	case l.apart == nil:
		return 1
	case open && l.unwrapped != nil:
		return l.unwrapped(a, b)
	}
	return l.apart(a, b)
}

// Distance returns the distance between two parts.
func (l *Layout) Distance(a, b int32) int64 {
	switch {
	case a == b:
		return 0
	case l.apart == nil:
		return 1
	case l.matrix != nil:
		return int64(l.Row(a)[b])
	}
	return l.between(a, b)
}

// Row returns the distances from a part, or nil if the layout keeps no matrix.
func (l *Layout) Row(part int32) []int32 {
	if l.matrix == nil {
		return nil
	}
	return l.matrix[part*l.Root.High:][:l.Root.High]
}

// Adjacent returns the parts that are one hop from a part, as far as the layout knows them.
func (l *Layout) Adjacent(part int32) (near []int32) {
	if l.adjacent != nil {
		return l.adjacent(part)
	}
	for other, distance := range l.Row(part) {
		if int32(other) != part && int64(distance) <= l.Nearest {
			near = append(near, int32(other))
		}
	}
	return near
}
