// Package place assigns communicating modules to unequal processors at the
// lowest cost, within the capacities of processors and links.
//
// Describe the system as a [Problem] and call [Solve]. Every answer has passed
// [Check], which also judges placements made by other tools, and comes with a
// bound that no placement can beat.
//
// A placement is a []int: the processor of every replica, in the problem's order.
// [Explain], [ExplainModule] and [Loads] say what one costs and fills, and [Moves]
// how to reach it from what runs today. [WriteMPS] hands a problem to another solver.
package place
