package domain

import "slices"

// Grid returns the processors of a mesh, or of a torus if it wraps, halved
// across the longest side each time. The last side counts fastest.
func Grid(sides []int, wraps bool) *Group {
	g := grid{sides: sides, wraps: wraps}
	box := make([]int32, 2*len(sides))
	for d, side := range sides {
		box[2*d+1] = int32(side)
	}
	root := g.divide(box)
	g.partOf = make([]int32, len(g.order))
	for part, k := range g.order {
		g.partOf[k] = int32(part)
	}
	layout := newLayout(root, g.apart, g.between)
	layout.adjacent, layout.unwrapped = g.adjacent, (&grid{sides: sides}).apart
	group := flat(g.order, layout)
	return &group
}

// grid gives each domain a box as its position: for each side, where it begins and ends.
type grid struct {
	sides []int
	wraps bool
	// order gives each part's processor, and partOf the reverse.
	order, partOf []int32
	// points holds the coordinates of one part after another.
	points []uint16
}

func (g *grid) divide(box []int32) Domain {
	d := Domain{Low: int32(len(g.order)), position: box}
	longest, length, processor := 0, int32(1), int32(0)
	for i, side := range g.sides {
		if span := box[2*i+1] - box[2*i]; span > length {
			longest, length = i, span
		}
		processor = processor*int32(side) + box[2*i]
	}
	if length == 1 {
		g.order = append(g.order, processor)
		for i := range g.sides {
			g.points = append(g.points, uint16(box[2*i]))
		}
	} else {
		first, second := slices.Clone(box), slices.Clone(box)
		middle := box[2*longest] + length/2
		first[2*longest+1], second[2*longest] = middle, middle
		d.Halves = []Domain{g.divide(first), g.divide(second)}
	}
	d.High = int32(len(g.order))
	return d
}

// apart returns the distance between the centres of two boxes, in half hops.
func (g *grid) apart(a, b *Domain) (sum int64) {
	for i, side := range g.sides {
		p, q, length := a.position[2*i:][:2], b.position[2*i:][:2], int32(side)
		gap := p[0] + p[1] - q[0] - q[1]
		gap = max(gap, -gap)
		if g.wraps {
			if p[1]-p[0] == length || q[1]-q[0] == length {
				continue // a whole ring has no centre
			}
			gap = min(gap, 2*length-gap)
		}
		sum += int64(gap)
	}
	return sum
}

// between is apart for two parts, from one flat array.
func (g *grid) between(a, b int32) int64 {
	sum, count := 0, len(g.sides)
	p, q := g.points[int(a)*count:][:count], g.points[int(b)*count:][:count]
	for i, side := range g.sides {
		gap := int(p[i]) - int(q[i])
		if gap = max(gap, -gap); g.wraps {
			gap = min(gap, side-gap)
		}
		sum += gap
	}
	return int64(2 * sum)
}

func (g *grid) adjacent(part int32) (near []int32) {
	k, stride := int(g.order[part]), 1
	for _, side := range slices.Backward(g.sides) {
		at := k / stride % side
		for _, next := range []int{at - 1, at + 1} {
			if g.wraps && side > 2 {
				next = (next + side) % side
			}
			if 0 <= next && next < side {
				near = append(near, g.partOf[k+(next-at)*stride])
			}
		}
		stride *= side
	}
	return near
}
