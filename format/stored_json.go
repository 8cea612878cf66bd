package format

import (
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

type cursor = jsonscan.Cursor

var storedObject = jsonscan.Object[*cursor, StoredResult]{Name: "the result", Foreign: true, Fields: []jsonscan.Field[*cursor, StoredResult]{
	{Key: "format", Read: func(c *cursor, _ *StoredResult) {
		at := c.Offset()
		if version := c.Text(); strings.HasPrefix(version, "placespan/") && version != resultFormat {
			c.Failf(at, "the result is in format %s, and this version reads %s", source.Quote(version), resultFormat)
		}
	}},
	{Key: "status", Read: func(c *cursor, s *StoredResult) { s.outcome.Status = solve.Status(c.Text()) }},
	{Key: "objective", Read: func(c *cursor, s *StoredResult) { s.outcome.Objective = c.Signed(unit.Number) }},
	{Key: "bound", Read: func(c *cursor, s *StoredResult) { s.outcome.Bound = c.Signed(unit.Number) }},
	{Key: "stopped_by", Read: func(c *cursor, s *StoredResult) { s.outcome.StoppedBy = solve.StopReason(c.Text()) }},
	{Key: "algorithm", Read: func(c *cursor, s *StoredResult) { s.outcome.Algorithm = c.Text() }},
	{Key: "seed", Read: func(c *cursor, s *StoredResult) { s.outcome.Seed = optional[uint64](c) }},
	{Key: "reason", Read: func(c *cursor, s *StoredResult) { s.outcome.Reason = c.Text() }},
	{Key: "input", Read: readInput},
	{Key: "problem_hash", Read: func(c *cursor, s *StoredResult) { s.ProblemHash = c.Text() }},
	{Key: "sweep", Read: func(c *cursor, s *StoredResult) { s.sweep = optional[*sweepRecord](c) }},
	{Key: "jitter", Read: func(c *cursor, s *StoredResult) { s.jitter = optional[*Jitter](c) }},
	{Key: "stats", Read: func(c *cursor, s *StoredResult) { s.stats = optional[*resultStats](c) }},
	{Key: "tasks", Read: func(c *cursor, s *StoredResult) { s.readEntries(c, solve.Tasks) }},
	{Key: "modules", Read: func(c *cursor, s *StoredResult) { s.readEntries(c, solve.Modules) }},
}}

var entryObject = jsonscan.Object[*cursor, storedEntry]{Name: "an entry", Foreign: true, Fields: []jsonscan.Field[*cursor, storedEntry]{
	{Key: "name", Required: true, Read: func(c *cursor, e *storedEntry) { e.name = c.Text() }},
	{Key: "processor", Required: true, Read: func(c *cursor, e *storedEntry) { e.processor = c.Text() }},
	{Key: "start", Read: func(c *cursor, e *storedEntry) { e.start = c.Signed(unit.Duration) }},
	{Key: "end", Read: func(c *cursor, e *storedEntry) { e.end, e.hasEnd = c.Signed(unit.Duration), true }},
	{Key: "replica", Read: func(c *cursor, e *storedEntry) { e.replica, e.hasReplica = c.Whole(0, solve.MaxItems), true }},
}}

var startKey = entryObject.Set("start")

func readInput(c *cursor, s *StoredResult) {
	at := c.Offset()
	if text := c.Raw(); json.Unmarshal([]byte(text), &s.Input) != nil {
		c.Failf(at, "cannot read input %s; correct it or remove it", source.Quote(text))
	}
}

// optional reads what a check does not need. It is zero if another tool has put something else under the key.
func optional[T any](c *cursor) T {
	var value, zero T
	if json.Unmarshal([]byte(c.Raw()), &value, json.RejectUnknownMembers(true)) != nil {
		return zero
	}
	return value
}

func (s *StoredResult) readJSON(f *source.File) error {
	c := jsonscan.New(f)
	if c.Peek() == '[' {
		s.readEntries(&c, listOfEntries(c))
	} else {
		storedObject.Read(&c, &c, s)
	}
	if c.End(); s.list == "" && s.outcome.Status == "" {
		c.Failf(source.Nowhere, `this is not a result: it has no "tasks" and no "modules"`)
	}
	return c.Err
}

// listOfEntries tells what a bare list holds by its first entry, as the columns of a table do.
func listOfEntries(c cursor) solve.List {
	if c.Open(jsonscan.List) && entryObject.Read(&c, &c, &storedEntry{})&startKey != 0 {
		return solve.Tasks
	}
	return solve.Modules
}

func (s *StoredResult) readEntries(c *cursor, list solve.List) {
	outline := c.Outline()
	after := c.Mark()
	if outline.Len > 0 && len(s.entries) > 0 {
		c.Failf(outline.Offset, "the result has both tasks and modules; keep one")
	}
	entries := jsonscan.ReadList(c, &outline, solve.MaxItems, func(c *cursor) func(*storedEntry) {
		return func(e *storedEntry) {
			at := c.Offset()
			if entryObject.Read(c, c, e)&startKey == 0 && list == solve.Tasks {
				c.Failf(at, `task %s has no "start"; add it`, source.Quote(e.name))
			}
		}
	})
	if c.Seek(after); len(s.entries) == 0 {
		s.list, s.entries = list, entries
	}
}
