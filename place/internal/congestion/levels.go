package congestion

import (
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// Level is one way to divide the processors into groups.
type Level struct {
	// Room is the most that a group holds of the resource.
	Room     float64
	Resource int
	// Distance is what an edge between two groups pays, beside what the other levels charge.
	Distance int64
}

// Levels returns the levels whose bounds add up, the widest first, leaving out
// those where one group could hold everything.
func Levels(m *model.Model) (levels []Level) {
	tiers := slices.Clone(m.Tiers)
	if tiers == nil {
		single := model.Grouping{Of: make([]int, m.Processors), Count: m.Processors}
		for k := range single.Of {
			single.Of[k] = k
		}
		tiers = []model.Tier{{Grouping: single, Distance: m.MinDistance}}
	}
	// An edge that leaves a group pays the distance of its tier, or of one above.
	for t := 1; t < len(tiers); t++ {
		tiers[t].Distance = min(tiers[t].Distance, tiers[t-1].Distance)
	}
	for t, tier := range tiers {
		level, crowded := tightest(m, tier.Grouping)
		if level.Distance = tier.Distance; t+1 < len(tiers) {
			level.Distance -= tiers[t+1].Distance
		}
		if crowded && level.Distance > 0 {
			levels = append(levels, level)
		}
	}
	return levels
}

// tightest picks the resource of which the largest group holds the least share, and reports whether that is less than all.
func tightest(m *model.Model, groups model.Grouping) (level Level, crowded bool) {
	least := 1.0
	for r := range m.Resources {
		rooms, demand := make([]float64, groups.Count), 0.0
		for k, group := range groups.Of {
			rooms[group] += float64(m.Room(k)[r])
		}
		for i := range m.Modules() {
			demand += float64(m.LeastDemand(i, r))
		}
		if room := slices.Max(rooms); room < least*demand {
			least, level = room/demand, Level{Room: room * (1 + margin), Resource: r}
		}
	}
	return level, least < 1
}
