package format_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// TestRanksBeatTheDefaultLayouts uses traffic that suits the round-robin layout, with noise, on unequal hosts.
func TestRanksBeatTheDefaultLayouts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	algorithms := []string{solve.Auto, "random"}
	for trial := range 40 {
		ranks := 6 + random.IntN(10)
		rows := []string{"from,to,bytes"}
		for rank := range ranks {
			rows = append(rows, fmt.Sprintf("%d,%d,%d\n%[1]d,%[4]d,%[5]d", rank, (rank+3)%ranks, random.Int64N(1e13), random.IntN(ranks), random.Int64N(1e11)))
		}
		p := must(read("f.csv", strings.Join(rows, "\n"), format.Input{Machines: format.Machines{Hosts: "a,b:4,c", Hwloc: nodeXML}}))
		r := must(p.Solve(t.Context(), solve.Options{Algorithm: algorithms[trial%2], Deadline: time.Now()}))
		cost := p.Traffic(r).Cost
		if cost.Placed != r.Objective || cost.Placed > min(cost.Block, cost.RoundRobin) {
			t.Errorf("the objective is %v, and the layouts cost %+v", r.Objective, cost)
		}
		same(t, cost.Block, must(p.Check(&format.Result{Processors: []int{0, 0, 1, 2, 3, 3, 4, 4, 5, 6, 7, 7, 8, 9, 10, 10}[:ranks]})))
		same(t, cost.RoundRobin, must(p.Check(&format.Result{Processors: []int{0, 4, 7, 0, 4, 7, 1, 5, 8, 2, 6, 9, 3, 10, 3, 10}[:ranks]})))
	}
}

func TestPublicProfiles(t *testing.T) {
	if _, err := os.Stat(dataFolder); err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	p := must(format.ReadFile(filepath.Join(dataFolder, "formats/openmpi/halo16"), format.Input{Format: "openmpi", Machines: format.Machines{Hosts: "n[01-04]", Slots: "4"}}))
	traffic := p.Traffic(must(p.Solve(t.Context(), solve.Options{})))
	same(t, traffic.Total, 11_207_760)
	same(t, traffic.Levels[0].Leaving, format.ByLayout{Placed: 718_824, Block: 10_488_936, RoundRobin: 718_824})
}
