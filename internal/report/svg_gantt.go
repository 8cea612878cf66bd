package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/display"
)

const (
	// Past these, a picture shows how busy each stretch of time is, in place of its tasks.
	maxBars = 2500
	maxRows = 160
	// The cells of such a picture.
	stretches = 150
	strips    = 48
	// maxLinks is the longest chain whose tasks are joined by lines.
	maxLinks = 60
	// In columns: a task is named only where shortestLabel fit, and a processor in at most longestLabel.
	shortestLabel, longestLabel = 5, 20
)

// plot is where a Gantt chart lies in a picture.
type plot struct {
	*picture
	*gantt
	left, top, height float64
	rows              int
}

func (p *plot) x(time float64) float64 {
	if p.Makespan == 0 {
		return p.left
	}
	return p.left + float64(time/p.Makespan*(pictureWidth-margin-p.left))
}

func (p *plot) rowTop(row float64) float64 { return p.top + float64(row/float64(p.rows)*p.height) }

func (s *picture) drawGantt(g *gantt, about string) {
	longest := 0
	for _, name := range g.Processors {
		longest = max(longest, display.Width(display.Name(name, longestLabel)))
	}
	p := &plot{picture: s, gantt: g, left: margin + 16 + math.Ceil(float64(longest)*letterWidth), top: s.y + 28, rows: g.FirstRow[len(g.Processors)]}
	p.height = min(30*float64(p.rows), 560)
	p.drawFrame()
	s.y = p.top + p.height + 26
	key := hot
	if len(g.Name) > maxBars || p.rows > maxRows {
		p.drawDensity()
		key, about = accent, "Too many tasks to draw one by one: the darker, the busier."
	} else {
		p.drawBars()
		if !slices.EqualFunc(g.Chain, g.Ready, func(task int, ready float64) bool { return g.Start[task] == ready }) && len(g.Chain) <= maxLinks {
			about += " Waits are underlined."
		}
	}
	s.rect(margin, s.y-9, 18, 10, key, `rx="2"`)
	s.text(margin+26, s.y, quiet, "", about)
	s.y += 6
}

func (p *plot) drawFrame() {
	labelled := 0.0
	for k, name := range p.Processors {
		top, bottom := p.rowTop(float64(p.FirstRow[k])), p.rowTop(float64(p.FirstRow[k+1]))
		if k%2 == 0 && bottom-top > 4 {
			p.rect(margin, top, pictureWidth-2*margin, bottom-top, well, "")
		}
		if middle := half(top + bottom); middle-labelled >= 15 {
			p.text(margin+6, middle+4, quiet, "", display.Name(name, longestLabel))
			labelled = middle
		}
	}
	if p.Makespan == 0 {
		return
	}
	const mostTicks = 10
	widest := textWidth(display.Number(p.Makespan))
	for _, time := range display.Ticks(p.Makespan, min(mostTicks, int((pictureWidth-margin-p.left)/(widest+margin)))) {
		label := display.Number(time)
		p.rect(p.x(time), p.top-4, 1, p.height+4, rule, "")
		p.text(min(p.x(time), pictureWidth-half(textWidth(label)+margin)), p.top-10, quiet, `text-anchor="middle"`, label)
	}
}

// half keeps a division, which compiles to a product, from being fused with a sum.
func half(length float64) float64 { return float64(length / 2) }

func (p *plot) drawBars() {
	rowOf, critical := make([]float64, len(p.Name)), make([]bool, len(p.Name))
	for _, task := range p.Chain {
		critical[task] = true
	}
	height := 0.76 * p.height / float64(p.rows)
	for _, track := range p.Tracks {
		for _, task := range track.Tasks {
			rowOf[task] = float64(track.Row) + 0.5
			left, middle := p.x(p.Start[task]), p.rowTop(rowOf[task])
			width, fill, letters := p.x(p.End[task])-left, taskFill, ink
			if critical[task] {
				fill, letters = hot, white
			}
			p.rect(left, middle-half(height), max(width-1, 0.8), height, fill, `rx="2"`)
			if room := width - 6; height >= 13 && room >= textWidth(display.Name(p.Name[task], shortestLabel)) {
				p.text(left+half(width), middle+4, letters, `text-anchor="middle"`, fitted(p.Name[task], room))
			}
		}
	}
	for i := 0; i < len(p.Chain) && len(p.Chain) <= maxLinks; i++ {
		from, to, ready := p.Chain[max(i-1, 0)], p.Chain[i], p.x(p.Ready[i])
		arrival := p.rowTop(rowOf[to])
		if waited := p.x(p.Start[to]) - ready; waited > 0 {
			arrival += half(height) - 2
			p.rect(ready, arrival-1, waited, 3, hot, "")
		}
		if rowOf[from] != rowOf[to] {
			fmt.Fprintf(&p.body, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=%q stroke-width=\"1.5\"/>\n",
				p.x(p.End[from])-1, p.rowTop(rowOf[from]), ready, arrival, hot)
		}
	}
}

func (p *plot) drawDensity() {
	if p.Makespan == 0 {
		return
	}
	times, perStrip := evenTimes(p.Makespan, stretches), (p.rows+strips-1)/strips
	busy := make([][stretches]float64, (p.rows+perStrip-1)/perStrip)
	for _, track := range p.Tracks {
		for _, task := range track.Tasks {
			hold(busy[track.Row/perStrip][:], times, p.Start[task], p.End[task], 1)
		}
	}
	for strip := range busy {
		first := strip * perStrip
		rows := float64(min(perStrip, p.rows-first))
		top, bottom := p.rowTop(float64(first)), p.rowTop(float64(first)+rows)
		tenths := func(i int) float64 { return math.Ceil(10*busy[strip][i]/rows - 1e-6) }
		for from, to := 0, 1; from < stretches; to++ {
			if to < stretches && tenths(to) == tenths(from) {
				continue
			}
			if left := p.x(times[from]); tenths(from) > 0 {
				p.rect(left, top, p.x(times[to])-left, bottom-top-1, accent, fmt.Sprintf(`opacity="%.1f"`, tenths(from)/10))
			}
			from = to
		}
	}
}
