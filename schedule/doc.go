// Package schedule maps a task graph onto a network of processors, for the
// earliest finish.
//
// Describe the work as a [Problem] and call [Solve]. Every answer has passed
// [Check], which also judges schedules made by other tools, and comes with a
// bound that no schedule can beat.
//
// A schedule is a [Slot] for every task, in the problem's order. [Explain],
// [ExplainTask] and [CriticalPath] say what limits one, and [Jitter] how far it
// depends on the times. [Learn] and [Dispatch] are for the classifier system.
package schedule
