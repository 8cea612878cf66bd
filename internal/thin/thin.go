// Package thin keeps an even sample of a series whose length is not known ahead.
package thin

// Most limits a sample. It is about what a chart can show of one series among many.
const Most = 128

// Series keeps every item or, once they are too many, every second, fourth, and so on.
type Series[T any] struct {
	kept           []T
	seen, halvings int
}

// Add counts an item, which is made only if it is to be kept.
func (s *Series[T]) Add(item func() T) {
	if s.seen%(1<<s.halvings) == 0 {
		s.kept = append(s.kept, item())
	}
	s.seen++
	if len(s.kept) == Most {
		for i := range Most / 2 {
			s.kept[i] = s.kept[2*i]
		}
		s.kept = s.kept[:Most/2]
		s.halvings++
	}
}

// Seen returns the number of items added.
func (s *Series[T]) Seen() int { return s.seen }

// End returns the sample, closed by a last item.
func (s *Series[T]) End(last T) []T { return append(s.kept, last) }
