package source

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Reader reads one format. It does not validate the problem that it returns.
type Reader func(*File, Settings) (*Problem, error)

// Settings is what the user said about an input, beside the file.
type Settings struct {
	// Platform, unless it is nil, is in force in place of the file's own. The
	// reader matches per-processor values to it; its caller puts it in the problem.
	Platform *platform.Platform
	// Times is the path of a file or folder with the tasks' timings, or empty.
	Times string
	// DefaultTime, unless it is nil, is the time of a task without a timing.
	DefaultTime *float64
}

// Observed is a real run that an input records, with the fields of format.Observed.
type Observed struct {
	Makespan float64
	Workers  int
}

// Problem is what a reader found. Exactly one of Schedule and Place is set.
type Problem struct {
	Schedule *schedule.Problem
	Place    *place.Problem
	// Notes tell the user what the reader assumed.
	Notes    []string
	Unusable Unusable
	// Observed is nil unless the input records a real run.
	Observed *Observed
	// Offset says where an entry was read, or returns [Nowhere]. It may be nil.
	Offset func(list solve.List, index int) int
	// Fits are for the reader's caller to apply, once it knows the platform.
	Fits []Fit
}

// Fit suits what was read to a platform, which may have no processors, and
// returns notes on what that assumes. It is applied again if the platform is resized.
type Fit func(on *platform.Platform) (notes []string)

// Unusable counts the negative, infinite and NaN values of a file, so that one
// message can tell of them all.
type Unusable struct {
	Count  int
	file   *File // nil for the problem's own
	offset int
	what   string
	value  float64
}

// Sound reports whether a value is finite, and 0 or more.
func Sound(value float64) bool { return value >= 0 && value <= math.MaxFloat64 }

// Screen returns value if it is sound. Otherwise it counts it and returns 0.
func (u *Unusable) Screen(value float64, offset int, what string) float64 {
	if Sound(value) {
		return math.Abs(value) // not -0
	}
	u.Merge(Unusable{Count: 1, offset: offset, what: what, value: value})
	return 0
}

// In marks values as found in a second file, such as that of the timings.
func (u Unusable) In(f *File) Unusable {
	u.file = f
	return u
}

// Merge adds the count from another part of the input.
func (u *Unusable) Merge(other Unusable) {
	count := u.Count + other.Count
	if u.Count == 0 || other.Count > 0 && other.file == u.file && other.offset < u.offset {
		*u = other
	}
	u.Count = count
}

// Err refuses the values, if there are any.
func (u *Unusable) Err(f *File) error {
	f = cmp.Or(u.file, f)
	switch u.Count {
	case 0:
		return nil
	case 1:
		return f.Errorf(u.offset, "%s is %v; give a finite number, 0 or more, or read it as 0 with --negative zero", u.what, u.value)
	}
	return f.Errorf(u.offset, "%s is %v, the first of %d negative, infinite or NaN values; correct them, or read them as 0 with --negative zero",
		u.what, u.value, u.Count)
}

// Note tells that the values were read as 0.
func (u *Unusable) Note(f *File) string {
	note := fmt.Sprintf("read %s as 0, starting with %s %v", Count(u.Count, "negative, infinite or NaN value"), u.what, u.value)
	if u.offset != Nowhere {
		note += fmt.Sprintf(" on line %d", cmp.Or(u.file, f).Line(u.offset))
	}
	if u.file != nil {
		note += " of " + u.file.Name
	}
	return note
}

// NumberedModules returns modules named 1, 2, ..., for the formats that have no names.
func NumberedModules(count int) []place.Module {
	modules := make([]place.Module, count)
	for i := range modules {
		modules[i].Name = strconv.Itoa(i + 1)
	}
	return modules
}
