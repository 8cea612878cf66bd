package report

import (
	"encoding/xml"
	"fmt"
	"io"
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
	s.text(margin, 38, ink, `font-size="20" font-weight="bold"`, display.Name(p.Title, 40))
	s.text(margin, 58, quiet, `font-size="13"`, p.Lead)
	shown := p.Figures[:min(len(p.Figures), 3)]
	for i, figure := range shown {
		x := float64(pictureWidth - margin - 130*(len(shown)-1-i))
		s.text(x, 38, []string{accent, ink}[min(i, 1)], `font-size="20" font-weight="bold" text-anchor="end"`, figure[1])
		s.text(x, 58, quiet, `font-size="13" text-anchor="end"`, figure[0])
	}
	if err := s.drawAnswer(a); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" font-family="Inter, Helvetica, Arial, sans-serif" font-size="12" role="img">
<title>%[3]s</title>
<rect width="%[1]d" height="%.0[2]f" rx="10" fill="#fff"/>
%[4]s</svg>
`, pictureWidth, s.y+margin/2, escaped(p.Title+": "+p.Lead), s.body.String())
	return err
}

func (s *picture) drawAnswer(a *Answer) error {
	if !a.Result.Outcome.Status.Answered() {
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
		s.drawBoard(placed.board(pictureCards))
	}
	return err
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(display.Printable(text))) // a Builder never fails
	return out.String()
}

func (s *picture) text(x, y float64, fill, attributes, text string) {
	fmt.Fprintf(&s.body, "<text x=\"%.1f\" y=\"%.1f\" fill=%q %s>%s</text>\n", x, y, fill, attributes, escaped(text))
}

func (s *picture) rect(x, y, width, height float64, fill, attributes string) {
	fmt.Fprintf(&s.body, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=%q %s/>\n", x, y, width, height, fill, attributes)
}

// fitted shortens a name to a width in pixels.
func fitted(name string, width float64) string {
	return display.Name(name, max(1, int(width/letterWidth)))
}
