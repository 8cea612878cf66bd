package report

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
)

const (
	// pictureCards is about the most cards in a picture. Each has its fullest gauges, and a few lines of names.
	pictureCards = 32
	cardGauges   = 4
	chipLines    = 3

	cardGap, cardPadding = 10, 12
	gaugePitch           = 18
	chipPitch            = 22
)

func (s *picture) drawBoard(b *board) {
	type captioned struct {
		card
		group string
	}
	var cards []captioned
	for _, g := range b.Groups {
		for _, c := range g.Cards {
			if b.Dense {
				c.Chips = nil
			}
			cards = append(cards, captioned{c, g.Name})
		}
	}
	columns := 4
	if len(cards) < 10 && len(cards)%columns != 0 {
		columns = 3
	}
	width := float64(pictureWidth-2*margin+cardGap)/float64(columns) - cardGap
	left := func(i int) float64 { return margin + float64(float64(i)*(width+cardGap)) }
	for row := range slices.Chunk(cards, columns) {
		if row[0].group != "" {
			s.y += 22
		}
		bottom := s.y
		for i, c := range row {
			if c.group != "" && (i == 0 || c.group != row[i-1].group) {
				s.text(left(i), s.y-8, quiet, `font-weight="bold"`, fitted(c.group, width))
			}
			bottom = max(bottom, s.drawCard(c.card, left(i)+cardPadding, width-2*cardPadding))
		}
		for i := range row {
			s.rect(left(i), s.y, width, bottom-s.y, "none", `rx="8" stroke="`+rule+`"`)
		}
		s.y = bottom + cardGap
	}
	if b.Replanned {
		s.text(margin, s.y+12, quiet, "", "A black tick is the fill before. + arrives and − leaves.")
		s.y += 18
	}
}

// drawCard returns where the card ends.
func (s *picture) drawCard(c card, left, width float64) float64 {
	y := s.y + 22
	s.text(left, y, ink, `font-weight="bold"`, fitted(c.Name, width-90))
	s.text(left+width, y, quiet, `text-anchor="end"`, c.Held)
	const nameWidth, loadWidth = 58, 84
	bar := width - nameWidth - loadWidth
	for _, g := range c.Gauges {
		y += gaugePitch
		s.text(left, y, quiet, `font-size="11"`, fitted(g.Resource, nameWidth))
		s.text(left+width, y, quiet, `font-size="11" text-anchor="end"`, g.Text)
		if g.Share != nil {
			s.rect(left+nameWidth, y-7, bar, 6, rule, `rx="3"`)
			s.rect(left+nameWidth, y-7, bar*min(*g.Share, 1), 6, accent, `rx="3"`)
		}
		if g.Before != nil {
			s.rect(left+nameWidth+float64(bar*min(*g.Before, 1)), y-10, 2, 12, ink, "")
		}
	}
	return s.drawChips(c.Chips, left, y+4, width) + cardPadding
}

// drawChips returns the baseline of its last line.
func (s *picture) drawChips(chips []chip, left, y, width float64) float64 {
	const restWidth = 56 // room on the last line to count the rest
	x, line := width, 0
	for i, c := range chips {
		text, fill, letters := c.style(width - restWidth - 10)
		needed := textWidth(text) + 10
		if line == chipLines && x+needed > width-restWidth {
			s.text(left+x, y, quiet, `font-size="11"`, "+"+display.Number(float64(len(chips)-i)))
			break
		}
		if x+needed > width {
			x, y, line = 0, y+chipPitch, line+1
		}
		s.rect(left+x, y-13, needed, 18, fill, `rx="4"`)
		s.text(left+x+half(needed), y, letters, `text-anchor="middle"`, text)
		x += needed + 4
	}
	return y
}

// style shortens the name until the text fits a width.
func (c chip) style(width float64) (text, fill, letters string) {
	sign, fill, letters := "", well, ink
	switch c.Change {
	case arrives:
		sign, fill, letters = "+ ", hot, white
	case leaves:
		sign, fill, letters = "− ", white, quiet
	}
	count := strings.TrimRight(" "+c.Count, " ")
	return sign + display.Fenced(fitted(c.Name, width-textWidth(sign+count))) + count, fill, letters
}
