package cli

import (
	"strconv"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/generate"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// family is one kind of generated problem.
type family struct {
	name, about string
	// example is the flags that help shows.
	example string
	// declare adds the kind's flags, and returns what reads them once they are parsed.
	declare func(*generation) builder
}

type builder func(on platform.Platform) (*format.Problem, error)

var families = []family{
	{"assignment", "Modules joined by a tree, drawn as by Yin et al.", "--modules 30 --processors 15 -o modules.json", declareAssignment},
	{"halo", "Modules that talk to their neighbours in a grid, shuffled", "--grid 16x16 --on torus:4x4 -o halo.json", declareHalo},
	{"random", "A random task graph with a given ratio of communication to work", "--tasks 100 --ratio 0.5 -o random.json", func(g *generation) builder {
		tasks, ratio, seed := g.count("tasks", 50, "`N` tasks"), g.cmd.Flags().Float64("ratio", 1, ratioUsage), g.seed()
		return g.taskGraph(func() (*schedule.Problem, error) { return generate.Random(*tasks, *ratio, *seed) })
	}},
	{"planted", "A task graph whose optimum on a platform is known", "--tasks 200 --on ring:8 -o planted.json", declarePlanted},
	{"layered", "A random task graph in layers", "--tasks 1000 --width 20 -o layered.json", func(g *generation) builder {
		tasks, width, seed := g.count("tasks", 100, "`N` tasks"), g.count("width", 10, "`N` tasks in a layer"), g.seed()
		return g.scalable(func() (*schedule.Problem, error) { return generate.Layered(*tasks, *width, *seed) })
	}},
	{"forkjoin", "Stages of parallel tasks, with random weights", "--width 16 --stages 4 -o forkjoin.json", func(g *generation) builder {
		width, stages, seed := g.count("width", 8, "`N` tasks in a stage"), g.count("stages", 3, "`N` stages"), g.seed()
		return g.scalable(func() (*schedule.Problem, error) { return generate.ForkJoin(*width, *stages, *seed) })
	}},
	{"gauss", "The task graph of Gaussian elimination; size 4 is gauss18", "--size 4 --on 2 -o gauss18.yaml",
		sized(generate.Gauss, "size", 4, "`N` equations")},
	{"fft", "The task graph of a fast Fourier transform", "--points 16 -o fft.dot",
		sized(generate.FFT, "points", 8, "`N` points, a power of two")},
	{"cholesky", "The task graph of a tiled Cholesky factorisation", "--tiles 8 -o cholesky.json",
		sized(generate.Cholesky, "tiles", 5, "`N` tiles along a side")},
	{"outtree", "A tree of tasks whose root runs first; by default tree15", "--levels 5 --to dot", tree(generate.OutTree)},
	{"intree", "A tree of tasks whose root runs last; by default intree15", "--levels 3 --degree 4 --to dot", tree(generate.InTree)},
	{"stencil", "The task graph of sweeps over a grid", "--grid 4x4 --steps 3 -o stencil.json", func(g *generation) builder {
		sides, steps := g.grid(), g.count("steps", 4, "`N` sweeps")
		return g.scalable(func() (*schedule.Problem, error) { return generate.Stencil(*sides, *steps) })
	}},
}

const ratioUsage = "the mean volume is `X` times the mean work"

func sized(graph func(int) (*schedule.Problem, error), flag string, fallback int, usage string) func(*generation) builder {
	return func(g *generation) builder {
		size := g.count(flag, fallback, usage)
		return g.scalable(func() (*schedule.Problem, error) { return graph(*size) })
	}
}

func tree(graph func(levels, degree int) (*schedule.Problem, error)) func(*generation) builder {
	return func(g *generation) builder {
		levels, degree := g.count("levels", 4, "`N` levels, the root's included"), g.count("degree", 2, "`N` children for each inner task")
		return g.scalable(func() (*schedule.Problem, error) { return graph(*levels, *degree) })
	}
}

// scalable is taskGraph for a graph that keeps its own volumes unless --ratio is given.
func (g *generation) scalable(graph func() (*schedule.Problem, error)) builder {
	ratio := g.cmd.Flags().Float64("ratio", 0, "scale the volumes until "+ratioUsage)
	return g.taskGraph(func() (*schedule.Problem, error) {
		p, err := graph()
		if err == nil && g.cmd.Flags().Changed("ratio") {
			err = generate.SetRatio(p, *ratio)
		}
		return p, err
	})
}

func (g *generation) taskGraph(graph func() (*schedule.Problem, error)) builder {
	g.addPlatformFlags()
	return func(on platform.Platform) (*format.Problem, error) {
		p, err := graph()
		if err != nil {
			return nil, err
		}
		p.Platform = on
		return &format.Problem{Schedule: p}, nil
	}
}

func declareAssignment(g *generation) builder {
	modules, processors := g.count("modules", 10, "`N` modules"), g.count("processors", 5, "`N` processors")
	number, seed := g.count("number", 0, "the size of the paper's problem `N`, from 1 to 20"), g.seed()
	return func(platform.Platform) (_ *format.Problem, err error) {
		if given := g.cmd.Flags().Changed; given("number") {
			if given("modules") || given("processors") {
				return nil, solve.Inputf("--number sets the size; leave it out, or --modules and --processors")
			}
			if *modules, *processors, err = generate.AssignmentSize(*number); err != nil {
				return nil, err
			}
		}
		p, err := generate.Assignment(*modules, *processors, *seed)
		return &format.Problem{Place: p}, err
	}
}

func declareHalo(g *generation) builder {
	sides, seed := g.grid(), g.seed()
	g.addPlatformFlags()
	return func(on platform.Platform) (*format.Problem, error) {
		p, err := generate.Halo(*sides, *seed)
		if err != nil {
			return nil, err
		}
		p.Platform = on
		return &format.Problem{Place: p}, nil
	}
}

func declarePlanted(g *generation) builder {
	tasks, seed := g.count("tasks", 100, "`N` tasks"), g.seed()
	ratio := g.cmd.Flags().Float64("ratio", 1, "draw volumes of `X` times a task's time, on average")
	g.addPlatformFlags()
	return func(on platform.Platform) (*format.Problem, error) {
		if len(on.Processors) == 0 {
			return nil, solve.Inputf("an optimum is planted for one platform; give it, such as --on ring:8")
		}
		p, optimum, err := generate.Planted(*tasks, on, *ratio, *seed)
		if err == nil {
			warnf(g.cmd.ErrOrStderr(), "the optimal makespan is %.0f", optimum.Makespan)
		}
		return &format.Problem{Schedule: p}, err
	}
}

// gridSides is the value of a flag such as 16x16x8.
type gridSides []int

func (g *generation) grid() *gridSides {
	sides := &gridSides{8, 8}
	g.cmd.Flags().Var(sides, "grid", "the grid's `SIDES`, such as 100 or 16x16x8")
	return sides
}

func (*gridSides) Type() string { return "sides" }

func (s *gridSides) String() string {
	words := make([]string, len(*s))
	for i, side := range *s {
		words[i] = strconv.Itoa(side)
	}
	return strings.Join(words, "x")
}

func (s *gridSides) Set(text string) error {
	*s = nil
	for word := range strings.SplitSeq(strings.ToLower(text), "x") {
		side, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil {
			return solve.Inputf("give whole numbers with x between them, such as 16x16x8")
		}
		*s = append(*s, side)
	}
	return nil
}
