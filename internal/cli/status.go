package cli

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// redrawInterval is also the wait before the first line, so quick runs show none.
const redrawInterval = 100 * time.Millisecond

// statusLine shows a running search on one line of a terminal. It draws on a
// goroutine of its own, so that a slow terminal never holds the search up.
type statusLine struct {
	latest  atomic.Pointer[solve.Progress]
	done    chan struct{}
	drawing sync.WaitGroup
}

// startStatusLine returns nil unless the file is a terminal.
func startStatusLine(terminal *os.File) *statusLine {
	if !term.IsTerminal(int(terminal.Fd())) {
		return nil
	}
	line := &statusLine{done: make(chan struct{})}
	line.update(solve.Progress{Best: math.Inf(1), Bound: math.Inf(-1)})
	line.drawing.Go(func() { line.draw(terminal) })
	return line
}

func (l *statusLine) update(progress solve.Progress) { l.latest.Store(&progress) }

// stop returns once the line is erased.
func (l *statusLine) stop() {
	close(l.done)
	l.drawing.Wait()
}

// draw erases with spaces, which need no escape codes and so work on every terminal.
func (l *statusLine) draw(terminal *os.File) {
	const echoedInterrupt = len("^C")
	ticks, drawn := time.Tick(redrawInterval), 0
	for {
		select {
		case <-ticks:
			text := statusText(time.Since(processStart), *l.latest.Load())
			if width, _, err := term.GetSize(int(terminal.Fd())); err == nil && width > 0 {
				text = display.Cut(text, width-1-echoedInterrupt)
			}
			drawn = max(drawn, display.Width(text))
			fmt.Fprint(terminal, "\r", display.Pad(text, drawn))
		case <-l.done:
			if drawn > 0 {
				fmt.Fprint(terminal, "\r", strings.Repeat(" ", drawn+echoedInterrupt), "\r")
			}
			return
		}
	}
}

func statusText(elapsed time.Duration, p solve.Progress) string {
	parts := []string{fmt.Sprintf("%.1f s", elapsed.Seconds()), "no answer yet"}
	answered, bounded := !math.IsInf(p.Best, 0), !math.IsInf(p.Bound, 0)
	if answered {
		parts[1] = "best " + display.Number(p.Best)
	}
	if bounded {
		parts = append(parts, "bound "+display.Number(p.Bound))
	}
	if answered && bounded {
		parts = append(parts, "gap "+display.Percent(solve.Gap(p.Best, p.Bound)))
	}
	return strings.Join(append(parts, "Ctrl-C keeps the best"), "   ")
}
