package summary

import (
	"fmt"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule/sizing"
)

// addSweep adds a row for each size, and the advice that follows from them.
func (p *page) addSweep(answer *sizing.Answer) {
	dimension := display.Name(string(answer.Dimension), nameWidth)
	var table display.Table
	price := "price"
	if answer.Price == 0 {
		price = "relative price"
	}
	table.Add(dimension, "makespan", "bound", "speed-up", "efficiency", price)
	table.AlignRight(0, 1, 2, 3, 4, 5)
	for i, point := range answer.Points {
		if !point.Status.Answered() {
			table.Add(amount(point.Size), "none")
			continue
		}
		price := fmt.Sprintf("%.2f", 1/point.Efficiency)
		if answer.Price > 0 {
			price = display.Rounded(point.Cost, 3)
		}
		var marks []string
		if i == answer.Chosen && answer.Deadline > 0 {
			marks = append(marks, "◂ deadline")
		}
		if i == answer.Knee {
			marks = append(marks, "◂ enough")
		}
		table.Add(amount(point.Size), display.Number(point.Objective), display.Number(point.Bound),
			fmt.Sprintf("%.2f", point.Speedup), wholePercent(point.Efficiency), price, strings.Join(marks, " "))
	}
	p.add(table.Lines())
	p.addText(advice(answer, dimension))
	if answer.Unfinished {
		p.addText("The sweep was cut short, and a size that it did not try may be the better choice.")
	}
}

func advice(answer *sizing.Answer, dimension string) string {
	if answer.Chosen < 0 || !answer.Points[answer.Chosen].Status.Answered() {
		return ""
	}
	size := fmt.Sprintf("%s = %s", dimension, amount(answer.Points[answer.Chosen].Size))
	switch {
	case answer.Deadline > 0:
		text := fmt.Sprintf("The deadline of %s is met from %s, the size of this schedule.", display.Number(answer.Deadline), size)
		if below := answer.Chosen - 1; below >= 0 && answer.Misses(below) {
			return text + " The size before it is proven too small."
		} else if below >= 0 {
			return text + " A longer search might meet it with less."
		}
		return text
	case answer.Knee >= 0:
		return fmt.Sprintf("More stops paying at %s, the size of this schedule: any larger size gains less than %s of what it adds.",
			size, display.Percent(sizing.PayingShare))
	}
	return fmt.Sprintf("More may still pay at %s, the largest size tried and that of this schedule.", size)
}
