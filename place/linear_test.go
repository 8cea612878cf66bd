package place

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// program is an MPS file as read back.
type program struct {
	sense   map[string]string
	limit   map[string]float64
	columns map[string]map[string]float64
	most    map[string]float64
}

func readProgram(t *testing.T, text string) program {
	t.Helper()
	p, section := program{map[string]string{}, map[string]float64{}, map[string]map[string]float64{}, map[string]float64{}}, ""
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		value, _ := strconv.ParseFloat(fields[len(fields)-1], 64)
		switch {
		case line[0] == '*' || strings.Contains(line, "'MARKER'"):
		case line[0] != ' ':
			section = fields[0]
		case section == "ROWS":
			p.sense[fields[1]] = fields[0]
		case section == "RHS":
			p.limit[fields[1]] = value
		case section == "BOUNDS":
			p.most[fields[2]] = value
		default:
			if p.columns[fields[0]] == nil {
				p.columns[fields[0]] = map[string]float64{}
			}
			if _, twice := p.columns[fields[0]][fields[1]]; twice || p.sense[fields[1]] == "" {
				t.Fatalf("the entry %q is repeated, or has no row", line)
			}
			p.columns[fields[0]][fields[1]] = value
		}
	}
	return p
}

// judge returns the least objective with the placement's variables fixed, or
// +Inf. Each other variable then has a best value that its name tells.
func (p program) judge(in *instance, placement []int) float64 {
	sums := map[string]float64{}
	set := func(name string, value float64) {
		for row, coefficient := range p.columns[name] {
			sums[row] += coefficient * value
		}
	}
	used := map[int]bool{}
	for i := range in.Modules {
		for u := in.first[i]; u < in.first[i+1]; u++ {
			k := strconv.Itoa(placement[u])
			if set("x_m"+strconv.Itoa(i)+"_r"+strconv.Itoa(u-in.first[i])+"_p"+k, 1); !used[placement[u]] {
				used[placement[u]] = true
				set("used_p"+k, 1)
			}
			for v, l := range placement {
				set("z_u"+strconv.Itoa(u)+"_u"+strconv.Itoa(v)+"_p"+k+"_p"+strconv.Itoa(l), 1)
			}
		}
	}
	set("one", 1)
	for name, rows := range p.columns {
		if kind, _, _ := strings.Cut(name, "_"); kind == "stay" || kind == "inside" || strings.HasPrefix(kind, "spread") {
			set(name, p.highest(name, rows, sums))
		}
	}
	for row, sense := range p.sense {
		over := (sums[row] - p.limit[row]) / (1e-30 + max(math.Abs(p.limit[row]), 1e-3))
		if over > 1e-9 && (sense == "L" || sense == "E") || over < -1e-9 && (sense == "G" || sense == "E") {
			return math.Inf(1)
		}
	}
	return sums["cost"]
}

func (p program) highest(name string, rows, sums map[string]float64) float64 {
	value, limited := p.most[name]
	if !limited {
		value = math.Inf(1)
	}
	for row, coefficient := range rows {
		if p.sense[row] == "L" && coefficient > 0 || p.sense[row] == "G" && coefficient < 0 {
			value = min(value, (p.limit[row]-sums[row])/coefficient)
		}
	}
	return value
}

func TestLinearProgramJudgesPlacementsAsCheckDoes(t *testing.T) {
	valid := 0
	for seed := range uint64(400) {
		p, text := randomProblem(seed, 5, 3), &strings.Builder{}
		if err := WriteMPS(text, p); err != nil {
			if !strings.Contains(err.Error(), "routing: local") {
				t.Fatalf("seed %d: %v", seed, err)
			}
			continue
		}
		in, written := mustInstance(t, p), readProgram(t, text.String())
		for draw := range 8 {
			placement := make([]int, in.replicas())
			for unit := range placement {
				placement[unit] = (int(seed)*draw*7919>>(2*unit) + draw) % in.processors()
			}
			cost, err := in.check(placement)
			got := written.judge(in, placement)
			if err == nil && math.Abs(got-cost) > 1e-9*(cost+written.columns["one"]["cost"]) || err != nil && !math.IsInf(got, 1) && !brokenByRounding(err) {
				t.Fatalf("seed %d: %v costs %v in the program; Check says %v, %v", seed, placement, got, cost, err)
			} else if err == nil {
				valid++
			}
		}
	}
	if valid < 1000 {
		t.Errorf("only %d placements were valid", valid)
	}
}

// brokenByRounding spots a load of thirds or multiples of pi, which may pass a limit by less than any solver sees.
func brokenByRounding(err error) bool {
	for word := range strings.FieldsSeq(err.Error()) {
		if _, fraction, _ := strings.Cut(word, "."); len(fraction) > 12 {
			return true
		}
	}
	return false
}

func TestNamesCannotBreakALinearProgram(t *testing.T) {
	p, text := assignment(1, 3, 2), &strings.Builder{}
	p.Modules[0].Name, p.Platform.Processors[1].Name = "a b\nENDATA\r\n\u2028é", strings.Repeat("long ", 500)
	if err := WriteMPS(text, p); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(text.String()) {
		odd := strings.ContainsFunc(strings.TrimSuffix(line, "\n"), func(r rune) bool { return r < ' ' || r > '~' })
		if odd || len(line) > 255 || line[0] != '*' && strings.Contains(line, "long") {
			t.Errorf("the line %q is not safe", line)
		}
	}
	if strings.Count(text.String(), "\nENDATA") != 1 {
		t.Error("a name ends the file")
	}
}

func TestLinearProgramRefusesWhatItCannotHold(t *testing.T) {
	for want, p := range map[string]*Problem{
		"variables": mesh(t, 100, "torus:8x8"),
		"routing: local": with(inLine(plain(2, 2, 9), 1), func(p *Problem) {
			p.Modules[0].Replicas, p.Modules[1].Replicas = 2, 2
			p.Platform.Processors[0].Labels = map[string]string{"zone": "a"}
			p.Platform.Network = platform.Network{Routing: platform.Local, Levels: []platform.Level{{Label: "zone", Distance: 0.5}}}
		}),
	} {
		var text bytes.Buffer
		err := WriteMPS(&text, p)
		if _, usersFault := errors.AsType[*solve.InputError](err); !usersFault || !strings.Contains(err.Error(), want) || text.Len() > 0 {
			t.Errorf("%s: got %v, and %d bytes", want, err, text.Len())
		}
	}
}
