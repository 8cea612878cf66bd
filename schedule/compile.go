package schedule

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/solve"
)

// maxTimes limits the table of each task's time on each class of processor to 2 GiB.
const maxTimes = 1 << 28

// infeasibleError is a proof that a problem has no schedule.
type infeasibleError struct{ reason string }

func (e *infeasibleError) Error() string { return e.reason }

// compile turns the instance into the integer model that the searches share.
func (in *instance) compile() (*model.Model, error) { return in.compileOn(in.timeGrid) }

// compileOn is compile with another choice of ticks. A time past their horizon counts as that.
func (in *instance) compileOn(gridFor func(times []float64, network networkSurvey) decimal.Grid) (*model.Model, error) {
	network := in.surveyNetwork()
	spec := model.Spec{Order: in.order}
	if network.broken {
		spec.Islands = in.islands()
	}
	classes := in.classify(spec.Islands)
	if len(in.Tasks)*len(classes.example) > maxTimes {
		return nil, solve.Inputf("%d tasks on %d kinds of processor are past the limit of %d pairs; round the speeds to fewer values",
			len(in.Tasks), len(classes.example), maxTimes)
	}
	times, err := in.timeTable(classes, spec.Islands)
	if err != nil {
		return nil, err
	}
	spec.Grid = gridFor(times, network)
	spec.Class, spec.Duration, spec.Pins = classes.of, make([]model.Time, len(times)), in.pins(classes, times)
	horizon := spec.Grid.Value(model.Horizon)
	for i, time := range times {
		switch {
		case time == Forbidden:
			spec.Duration[i] = model.Never
		case time > 0:
			spec.Duration[i] = max(1, spec.Grid.Floor(min(time, horizon)))
		}
	}
	spec.Release = make([]model.Time, len(in.Tasks))
	for v := range in.Tasks {
		spec.Release[v] = spec.Grid.Floor(in.Tasks[v].Release)
	}
	in.compileTransfers(&spec, network)
	spec.Resources = in.compileResources()
	return model.New(spec), nil
}

// networkSurvey sums up the routes that data can take.
type networkSurvey struct {
	distances, latencies decimal.Survey
	// No route is shorter than nearest, or longer than farthest, in either part.
	nearest, farthest platform.Route
	// broken says that some processors have no route between them.
	broken bool
}

func (in *instance) surveyNetwork() networkSurvey {
	var s networkSurvey
	if !slices.ContainsFunc(in.inputs.Items(), func(i input) bool { return i.volume > 0 }) {
		return s
	}
	first := true
	for route := range in.routes.Variety() {
		if !route.Exists() {
			s.broken = true
			continue
		}
		if first {
			s.nearest, first = route, false
		}
		s.distances.Add(route.Distance)
		s.latencies.Add(route.Latency)
		s.nearest = platform.Route{Distance: min(s.nearest.Distance, route.Distance), Latency: min(s.nearest.Latency, route.Latency)}
		s.farthest = platform.Route{Distance: max(s.farthest.Distance, route.Distance), Latency: max(s.farthest.Latency, route.Latency)}
	}
	return s
}

// timeGrid picks ticks in which no schedule without needless waiting overflows.
// They are as coarse as is exact, so that bounds round up the most.
func (in *instance) timeGrid(times []float64, network networkSurvey) decimal.Grid {
	all, volumes := network.latencies, decimal.Survey{}
	var horizon, lastRelease float64
	classes := len(times) / len(in.Tasks)
	for v := range in.Tasks {
		var longest, largest float64
		for _, time := range times[v*classes:][:classes] {
			if time != Forbidden {
				all.Add(time)
				longest = max(longest, time)
			}
		}
		for _, input := range in.inputs.Of(int32(v)) {
			volumes.Add(input.volume)
			largest = max(largest, input.volume)
		}
		if largest > 0 {
			horizon += float64(largest*network.farthest.Distance) + network.farthest.Latency
		}
		horizon += longest
		if release := in.Tasks[v].Release; release > 0 {
			all.Add(release)
			lastRelease = max(lastRelease, release)
		}
	}
	all.AddProducts(volumes, network.distances)
	return all.Grid(horizon+lastRelease, model.Horizon)
}

// compileTransfers scales volumes and distances so that their products are
// ticks. On an exact grid both are whole numbers, and so the products are exact.
func (in *instance) compileTransfers(spec *model.Spec, network networkSurvey) {
	grid := spec.Grid
	volumeOf := func(volume float64) float64 { return volume }
	distanceOf := grid.Scale
	if grid.Exact && network.farthest.Distance > 0 {
		steps := network.distances.Grid(network.farthest.Distance, math.MaxInt64)
		step := steps.Value(1)
		volumeOf = func(volume float64) float64 { return math.Round(grid.Scale(volume * step)) }
		distanceOf = func(distance float64) float64 { return math.Round(steps.Scale(distance)) }
	}
	spec.Inputs = graph.NewLists[model.Arc](len(in.Tasks), len(in.inputs.Items()))
	for v := range in.inputs.Vertices() {
		for _, input := range in.inputs.Of(v) {
			spec.Inputs.Append(model.NewArc(input.from, volumeOf(input.volume)))
		}
		spec.Inputs.Close()
	}
	linkOf := func(route platform.Route) model.Link {
		if !route.Exists() {
			return model.Link{Latency: model.Never}
		}
		return model.Link{Distance: distanceOf(route.Distance), Latency: grid.Floor(route.Latency)}
	}
	spec.Network = model.Network{Nearest: linkOf(network.nearest), Farthest: linkOf(network.farthest), Symmetric: in.routes.Symmetric}
	if network.broken {
		spec.Network.Farthest.Latency = model.Never
	}
	spec.Network.Between = func(from, to int32) model.Link {
		if from == to {
			return model.Link{}
		}
		return linkOf(in.routes.Between(int(from), int(to)))
	}
}

// maxCapacityTicks lets any one resource fit a word of the packed profiles.
const maxCapacityTicks = 1 << 50

// compileResources rounds demands up and capacities down, where it must round.
func (in *instance) compileResources() []model.Resource {
	resources := make([]model.Resource, len(in.resources))
	withCores := platform.Resources{Cores: 1}
	for r, name := range in.resources {
		var survey decimal.Survey
		largest := 0.0
		for _, processor := range in.Platform.Processors {
			survey.Add(processor.Capacity[name])
			largest = max(largest, processor.Capacity[name])
		}
		// A task that demands more than this runs only where capacities do not count.
		demands := make([]float64, len(in.Tasks))
		for v := range demands {
			demands[v] = min(in.Tasks[v].Holds(name, withCores), largest)
			survey.Add(demands[v])
		}
		grid := survey.Grid(largest, maxCapacityTicks)
		resource := model.Resource{Exact: grid.Exact, Demand: make([]int64, len(demands))}
		for v, demand := range demands {
			resource.Demand[v] = grid.Ceil(demand)
		}
		for _, processor := range in.Platform.Processors {
			capacity, listed := processor.Capacity[name]
			switch {
			case len(processor.Capacity) == 0:
				resource.Capacity = append(resource.Capacity, model.OneAtATime)
			case name == Cores && !listed:
				resource.Capacity = append(resource.Capacity, model.NotCounted)
			default:
				resource.Capacity = append(resource.Capacity, grid.Floor(capacity))
			}
		}
		resources[r] = resource
	}
	return resources
}
