package place

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/place/internal/genetic"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
	"github.com/placespan/placespan/solve"
)

const (
	maxPopulation = 10_000
	// characterBytes holds a unit's code in a parent and in a child.
	characterBytes = 8
	maxCharacters  = maxTrialBytes / characterBytes
)

// geneticMethod is the genetic algorithm as the user set it.
type geneticMethod struct {
	settings  genetic.Settings
	constantK bool
	// k and weight are in the user's units, or 0 to follow from the problem.
	k, weight float64
}

func configureGenetic(p *method.Params) algorithm { return readGenetic(p).run }

func readGenetic(p *method.Params) geneticMethod {
	elites, fitness, weight := 1, "relative", 0.0
	if p.Paper() {
		elites, fitness, weight = 0, "constant", 1
	}
	g := geneticMethod{
		settings: genetic.Settings{
			Population: p.Int("population", 20, 2, maxPopulation, "strings in a generation"),
			Crossover:  p.Chance("crossover", 0.8, "the chance that a pair is cut and crossed"),
			Mutation:   p.Chance("mutation", 0.6, "the chance that a string has one module redrawn"),
			Elites:     p.Int("elites", elites, 0, maxPopulation, "best strings that survive unchanged"),
		},
		constantK: p.Choice("fitness", fitness, []string{"relative", "constant"},
			"K of the fitness is just above each generation's worst (relative), or constant") == "constant",
		k:      p.Float("k", 0, 0, solve.MaxValue, "the constant K; 0 takes a ceiling on cost plus excess"),
		weight: p.Float("weight", weight, 0, solve.MaxValue, "the cost of a unit of excess; 0 scales it to the problem's costs"),
	}
	if g.settings.Elites >= g.settings.Population {
		p.Refuse("%d elites leave no room in a population of %d; give fewer", g.settings.Elites, g.settings.Population)
	}
	if g.k > 0 && !g.constantK {
		p.Refuse("k is for a constant K; set fitness=constant too")
	}
	return g
}

func (g geneticMethod) run(s *search, timed bool) {
	if units := s.safe.Units(); g.settings.Population*units > maxCharacters {
		s.refusal = solve.Inputf("a population of %d is too large for %d modules; give at most %d", g.settings.Population, units, maxCharacters/units)
		return
	}
	settings, weights := g.scaled(s)
	bytes := characterBytes * float64(settings.Population*s.safe.Units())
	s.try(trialMethod{weights, bytes, func(series *trial.Series) { genetic.New(series, settings).Run() }}, timed)
}

// scaled returns the settings and the weights of excess in ticks.
func (g geneticMethod) scaled(s *search) (genetic.Settings, model.Weights) {
	weight, weights := g.weight, s.excessWeights(g.weight)
	if weight == 0 {
		// The least step of excess outweighs any single cost, whatever its unit.
		weight = s.extent.dearest
		ticks := max(s.cost.Ticks(weight), 1)
		weights = model.Weights{Resources: slices.Repeat([]float64{ticks}, s.safe.Resources), Link: ticks, Rule: ticks}
	}
	if g.constantK {
		g.settings.K = s.cost.Ticks(cmp.Or(g.k, s.extent.cost+float64(weight*s.extent.load)))
	}
	return g.settings, weights
}
