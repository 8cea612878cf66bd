package solve

// The largest problems accepted. Readers refuse a file that promises more
// before they take the memory for it.
const (
	// MaxItems limits tasks, and modules with their replicas counted.
	MaxItems = 5_000_000
	MaxEdges = 50_000_000
	// MaxProcessors limits a platform whose distances follow from a formula.
	MaxProcessors = 65_536
	// MaxTabulatedProcessors limits a platform with a matrix or with links.
	MaxTabulatedProcessors = 8_192
	// MaxValue limits every number of a problem, so that sums of products stay finite.
	MaxValue = 1e100
)

// Usable reports whether v can be a time, an amount or a distance: a number
// from 0 to [MaxValue].
func Usable(v float64) bool { return v >= 0 && v <= MaxValue }
