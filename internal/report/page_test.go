package report

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/schedule/rules"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

func (t *tab) awaitText(selector, text string) {
	t.Helper()
	t.await(fmt.Sprintf("document.querySelector(%q)?.textContent === %q", selector, text))
}

func (t *tab) wantSections(titles ...string) {
	t.Helper()
	if got := evaluate[[]string](t, `[...document.querySelectorAll("h2")].map(title => title.textContent)`); !slices.Equal(got, titles) {
		t.Errorf("the sections are %q, want %q", got, titles)
	}
}

func (t *tab) press(selector, keys string) {
	t.Helper()
	evaluate[bool](t, fmt.Sprintf("document.querySelector(%q).focus(), true", selector))
	t.do(chromedp.KeyEvent(keys))
}

// awaitRepaint does something, and waits until the canvas shows another picture.
func (t *tab) awaitRepaint(action func()) {
	t.Helper()
	evaluate[bool](t, `window.painted = document.querySelector("canvas").toDataURL(), true`)
	action()
	t.await(`window.painted !== document.querySelector("canvas").toDataURL()`)
}

func TestPagesInChromium(t *testing.T) {
	browser := startBrowser(t)
	for _, visit := range []struct {
		name string
		run  func(*tab)
	}{
		{"gantt", exploreGantt}, {"placement", explorePlacement}, {"names", readAwkwardNames},
		{"comparison", readComparison}, {"learning", readLearning}, {"phone", readOnPhone},
	} {
		t.Run(visit.name, func(t *testing.T) { visit.run(&tab{t, browser.ctx}) })
	}
}

func exploreGantt(t *tab) {
	t.open(drawn(t, solved(t, "video", read(t, "video-pipeline.yaml"), quickly), "html"))
	t.wantSections("Schedule", "Task graph", "Use over time")

	// raw-a can run only on the first processor, and nothing can before it.
	at := evaluate[[]float64](t, `(box => [box.left + 100, box.top + 44])(document.querySelector("canvas").getBoundingClientRect())`)
	t.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	t.awaitText(".tip b", "raw-a")
	t.awaitRepaint(func() { t.do(chromedp.MouseClickXY(at[0], at[1])) })
	t.awaitText("#selected", "raw-a")

	t.awaitRepaint(func() { t.press("[aria-label='Zoom in']", kb.Enter) })
	t.awaitText("#zoom", "2×")
	t.press("canvas", "+")
	t.awaitText("#zoom", "4×")
	t.press("canvas", "0")
	t.awaitText("#zoom", "")
	t.press("canvas", kb.ArrowDown)
	t.awaitText("#selected", "raw-b")

	t.awaitRepaint(func() { t.press("input", "DETECT") })
	t.awaitText("output", "2 found")
	t.press("input", "-a"+kb.Enter)
	t.awaitText("#selected", "detect-a")
	t.press(".detail button", kb.Enter)
	t.awaitText("#selected", "scale-a")
	t.press(".graph g", kb.Enter)
	t.awaitText("#selected", "raw-a")
}

func explorePlacement(t *tab) {
	t.open(drawn(t, solved(t, "replan", read(t, "replan.yaml"), solve.Options{Seed: 1}), "html"))
	t.wantSections("Placement", "Moves", "Traffic", "Dearest edges")
	t.awaitText(".group h3", "zone east")
	t.await(`document.querySelector(".arrives") && document.querySelector(".leaves")`)
	t.press("input", "west-")
	t.await(`document.querySelectorAll(".card").length === 3`)
	t.press("svg[tabindex]", kb.ArrowRight)
	t.awaitText(".tip b", "east-0 → east-1")
}

func readAwkwardNames(t *tab) {
	for _, answer := range awkward(t, markup) {
		t.open(drawn(t, answer, "html"))
		t.awaitText("h1", markup)
		t.press("input", "<img"+kb.Enter)
		t.awaitText("#selected, .card h3", markup)
		t.await(`document.images.length === 0 && document.scripts.length === 2`)
	}
}

func readComparison(t *tab) {
	run := func(objective float64) compare.Run {
		return compare.Run{Objective: &objective, Curve: []format.Point{{Seconds: 0.1}, {Seconds: 1, Best: &objective}}}
	}
	var page bytes.Buffer
	must(t, WriteComparison(&page, &compare.Report{
		Runs: 2, Baseline: markup, Totals: []compare.Total{{Method: markup, Runs: 2, Valid: 2}, {Method: "none", Runs: 2}},
		Problems: []compare.ProblemReport{{Name: "one", Samples: []compare.Sample{
			{Method: markup, Valid: 2, Best: new(4.0), Runs: []compare.Run{run(4), run(6)}},
			{Method: "none", Runs: []compare.Run{{}, {}}},
		}}},
	}, compare.Layout{}))
	t.open(page.Bytes())
	t.wantSections("Performance profile", "Results", "one", "Convergence")
	t.press("[aria-label^='Box plots']", kb.ArrowDown)
	t.awaitText(".tip", markup+"best: 4\nlower quartile: 4.5\nmedian: 5\nupper quartile: 5.5\nworst: 6")
}

func readLearning(t *tab) {
	var curve format.Curve
	problem, learning := randomSchedule(12, 2), &Learning{}
	found, learned, err := schedule.Learn(t.Context(), problem.Schedule,
		schedule.Learning{Trace: func(step rules.Step) bool { learning.Add(step); return true }}, solve.Options{Evaluations: 500, Progress: curve.Add})
	must(t, err)
	learning.Rules = learned
	result := &format.Result{Outcome: found.Outcome, Slots: found.Slots, Curve: curve.End(found.Stats.Elapsed, found.Outcome)}
	t.open(drawn(t, &Answer{Title: "rules", Problem: problem, Result: result, Learning: learning}, "html"))
	t.wantSections("Schedule", "Task graph", "Use over time", "Convergence", "Learned rules", "Strengths over time", "Strength by action")
	t.await(fmt.Sprintf(`[...document.querySelectorAll("td:nth-child(2)")].reduce((sum, copies) => sum + Number(copies.textContent), 0) === %d`, len(learned)))
}

func readOnPhone(t *tab) {
	problem := randomSchedule(300, 1)
	sweep, err := sizing.Sweep(t.Context(), problem.Schedule, sizing.Question{Dimension: sizing.Processors, Sizes: []float64{1, 2, 40}}, solve.Options{Algorithm: "heft"})
	must(t, err)
	problem.Schedule = sweep.Problem
	t.do(chromedp.EmulateViewport(360, 740))
	t.open(drawn(t, &Answer{Title: "sweep", Problem: problem, Result: &format.Result{Outcome: sweep.Result.Outcome, Slots: sweep.Result.Slots, Sweep: sweep}}, "html"))
	t.wantSections("Schedule", "Use over time", "Makespan by size", "Efficiency by size")
	t.open(drawn(t, solved(t, "shop", read(t, "web-shop.yaml"), quickly), "html"))
}

// zoomFrames zooms in to about 4,000 times and out again, a step a frame, and gives each frame's milliseconds.
const zoomFrames = `(async () => {
	const canvas = document.querySelector("canvas"), frames = [];
	const frame = async () => { await new Promise(requestAnimationFrame); return performance.now(); };
	for (let i = 0, last = await frame(); i < 120; i++) {
		canvas.dispatchEvent(new WheelEvent("wheel", {ctrlKey: true, deltaY: i < 60 ? -16 : 16, clientX: 600, clientY: 600}));
		const now = await frame();
		frames.push(now - last);
		last = now;
	}
	return frames;
})()`

// BenchmarkLargePage times 100,000 tasks and 300,000 edges from navigation to the first painted frame.
func BenchmarkLargePage(b *testing.B) {
	t := startBrowser(b)
	page := drawn(b, solved(b, "large", randomSchedule(100_000, 64), quickly), "html")
	address := t.save(page)
	for b.Loop() {
		t.do(chromedp.Navigate(address))
		evaluate[bool](t, `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
	}
	frames := evaluate[[]float64](t, zoomFrames)
	slices.Sort(frames)
	b.ReportMetric(quantile(frames, 0.5), "median-ms/frame")
	b.ReportMetric(quantile(frames, 0.95), "p95-ms/frame")
	b.ReportMetric(float64(len(page))/1e6, "MB")
}
