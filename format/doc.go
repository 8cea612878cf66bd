// Package format reads problems from the files that users have, solves them,
// and writes the answers as results or in the forms that other tools act on.
//
// [ReadFile] takes every format that [Names] lists. [Problem.Solve] answers a
// problem of either kind. [WriteResult] saves the answer, and [Problem.Emitter]
// turns it into a rankfile, patches or another of the [Forms]. [ReadResultFile]
// and [StoredResult.Bind] bring an answer back, from any tool, for [Problem.Check].
//
// A fault in a file is a [*solve.InputError] with its file and line. Readers
// leave it to Solve, Check or Validate to judge the problem as a whole.
package format
