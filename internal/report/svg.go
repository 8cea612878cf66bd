package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule"
)

// A picture has fixed colours on white and no styles, which slide and paper tools all read alike.
const (
	pictureWidth = 960
	margin       = 24
	// letterWidth is a generous mean for 12-pixel text, since the font is the reader's.
	letterWidth = 6.6

	ink, quiet, rule, well = "#161b22", "#59636f", "#dfe3e9", "#f1f3f6"
	taskFill, accent, hot  = "#b4d5ee", "#0072b2", "#c24e00"
	white                  = "#fff"
)

// picture is an SVG that grows downwards. Its content so far ends at y.
type picture struct {
	body strings.Builder
	y    float64
}

func (a *Answer) writeSVG(w io.Writer, p *page) error {
	s := &picture{y: 76}
	s.drawHeading(p)
	if err := s.drawAnswer(a); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" font-family="Inter, Helvetica, Arial, sans-serif" font-size="12" role="img">
<title>%[3]s</title>
<rect width="%[1]d" height="%.0[2]f" rx="10" fill="#fff"/>
%[4]s</svg>
`, pictureWidth, s.y+margin/2, escaped(display.Printable(p.Title+": "+p.Lead)), s.body.String())
	return err
}

// drawHeading sets the first figures that fit against the right edge, and gives the title what they leave.
func (s *picture) drawHeading(p *page) {
	const (
		large, small         = `font-size="20" font-weight="bold"`, `font-size="13"`
		largeScale           = 1.9 // of that font's width against the usual one
		figurePitch, spacing = 130, 20
		mostFigures, room    = 3, 560
	)
	var pitches []float64
	right, left := float64(pictureWidth-margin), float64(pictureWidth-margin)
	for _, figure := range p.Figures[:min(len(p.Figures), mostFigures)] {
		pitch := max(figurePitch, float64(largeScale*textWidth(figure[1]))+spacing)
		if right-left+pitch > room {
			break
		}
		pitches, left = append(pitches, pitch), left-pitch
	}
	for i, pitch := range slices.Backward(pitches) {
		s.text(right, 38, []string{accent, ink}[min(i, 1)], large+` text-anchor="end"`, p.Figures[i][1])
		s.text(right, 58, quiet, small+` text-anchor="end"`, p.Figures[i][0])
		right -= pitch
	}
	s.text(margin, 38, ink, large, fitted(p.Title, (left-margin)/largeScale))
	s.text(margin, 58, quiet, small, p.Lead)
	if len(p.Figures) == 0 { // the first note says why there is no answer
		for _, line := range display.Wrap(display.Printable(p.Notes[0]), columnsIn(pictureWidth-2*margin)) {
			s.text(margin, s.y+8, ink, "", line)
			s.y += 18
		}
	}
}

func (s *picture) drawAnswer(a *Answer) error {
	if !a.Result.Status.Answered() {
		return nil
	}
	if p := a.Problem.Schedule; p != nil {
		why, err := schedule.Explain(p, a.Result.Slots)
		if err == nil {
			g := newGantt(p, a.Result.Slots, why)
			s.drawGantt(g, chainText(why, len(g.Chain)))
		}
		return err
	}
	placed, err := newPlacement(a.Problem.Place, a.Result)
	if err == nil {
		s.drawBoard(placed.board(pictureCards, cardGauges))
	}
	return err
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return out.String()
}

// text draws text that is printable.
func (s *picture) text(x, y float64, fill, attributes, text string) {
	fmt.Fprintf(&s.body, "<text x=\"%.1f\" y=\"%.1f\" fill=%q %s>%s</text>\n", x, y, fill, attributes, escaped(text))
}

func (s *picture) rect(x, y, width, height float64, fill, attributes string) {
	fmt.Fprintf(&s.body, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=%q %s/>\n", x, y, width, height, fill, attributes)
}

// fitted makes a name printable within a width in pixels.
func fitted(name string, width float64) string { return display.Name(name, columnsIn(width)) }

func columnsIn(width float64) int { return max(1, int(width/letterWidth)) }

func textWidth(text string) float64 { return float64(letterWidth * float64(display.Width(text))) }
