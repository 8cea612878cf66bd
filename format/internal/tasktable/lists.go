package tasktable

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/unit"
)

// list appends the numbers of the names in a cell, and returns the first name
// that find does not know. A name may hold a separator, so the cell is split no
// further than it must be: at punctuation, and then at spaces.
func list(numbers []int32, cell string, find func(string) (int, bool)) (_ []int32, missing string) {
	if number, found := find(cell); found {
		return append(numbers, int32(number)), ""
	}
	if table.Absent(cell) {
		return numbers, ""
	}
	if inside, found := enclosed(cell); found {
		return list(numbers, inside, find)
	}
	for _, separator := range [...]string{"\n", ";", "|", ",", "；", "，", "、", "،"} {
		if strings.Contains(cell, separator) {
			for part := range strings.SplitSeq(cell, separator) {
				if numbers, missing = list(numbers, strings.TrimSpace(part), find); missing != "" {
					break
				}
			}
			return numbers, missing
		}
	}
	for word := range strings.FieldsFuncSeq(cell, unicode.IsSpace) {
		if number, found := find(word); found {
			numbers = append(numbers, int32(number))
		} else if word != "and" && word != "&" && word != "+" {
			return numbers, cell
		}
	}
	return numbers, ""
}

// enclosed takes off the brackets or quotes of ['a', 'b'], as Python, JSON and databases print a list.
func enclosed(cell string) (inside string, found bool) {
	for _, marks := range [...]string{"[]", "{}", "()", "''", `""`} {
		if last := len(cell) - 1; last > 0 && cell[0] == marks[0] && cell[last] == marks[1] && !strings.ContainsAny(cell[1:last], marks) {
			return cell[1:last], true
		}
	}
	return "", false
}

func (r *reader) findName(text string) (int, bool) { return r.names.Find(norm.NFC.String(text)) }

// findTask goes by name or by id.
func (r *reader) findTask(text string) (int, bool) {
	named, isName := r.findName(text)
	numbered, isID := r.ids.Find(text)
	if isID {
		numbered = r.identified[numbered]
	}
	if isName && isID && named != numbered {
		r.Failf("%s is the name of one task and the id of another; rename one", source.Quote(text))
	}
	if isName {
		return named, true
	}
	if whole, padded := strings.CutSuffix(text, ".0"); padded && !isID { // as pandas saves whole numbers among empty cells
		if _, isNumber := unit.Digits(whole); isNumber {
			return r.findTask(whole)
		}
	}
	return numbered, isID
}

// linkCell is a list of tasks, which can be read once all rows have been.
type linkCell struct {
	text string
	task int
	link *linkColumn
}

func (r *reader) keepLinks() {
	for i := 0; i < len(r.links) && r.links[i].column < r.Width(); i++ {
		if text := r.Name(r.links[i].column); text != "" {
			r.linkCells = append(r.linkCells, linkCell{text, len(r.tasks), &r.links[i]})
		}
	}
}

func (r *reader) parents() [][]int32 {
	parents := make([][]int32, len(r.tasks))
	var others []int32
	for i := 0; i < len(r.linkCells) && r.Err == nil; i++ {
		task, link := r.linkCells[i].task, r.linkCells[i].link
		var missing string
		r.Offset = r.offsets[task]
		if others, missing = list(others[:0], r.linkCells[i].text, r.findTask); missing != "" {
			r.Failf("%s: %s", r.Columns[link.column].Label(), r.names.Unknown(missing))
		}
		if !link.reversed {
			parents[task] = append(parents[task], others...)
			continue
		}
		for _, other := range others {
			parents[other] = append(parents[other], int32(task))
		}
	}
	return parents
}

func (r *reader) readAllowed() []int {
	cell := r.Name(r.allowed)
	if table.Absent(cell) {
		return nil
	}
	anywhere := strings.EqualFold(cell, "any") || strings.EqualFold(cell, "all") || cell == "*"
	if r.processors == nil {
		if !anywhere {
			r.FailCell(r.allowed, errors.New("names processors, and there are none; give them with --on"))
		}
		return nil
	}
	numbers, missing := list(nil, cell, r.processors.Find)
	if missing != "" && !anywhere {
		r.Failf("%s: %s", r.Columns[r.allowed].Label(), r.processors.Unknown(missing))
	}
	var processors []int
	for _, number := range numbers {
		processors = append(processors, int(number))
	}
	return processors
}
