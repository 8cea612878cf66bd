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

// statusLine shows the state of running work on one line of a terminal. It draws on a
// goroutine of its own, so that a slow terminal never holds the work up.
type statusLine[S any] struct {
	latest  atomic.Pointer[S]
	text    func(elapsed time.Duration, state S) string
	done    chan struct{}
	drawing sync.WaitGroup
}

// startStatusLine returns nil unless the file is a terminal.
func startStatusLine[S any](terminal *os.File, first S, text func(time.Duration, S) string) *statusLine[S] {
	if !term.IsTerminal(int(terminal.Fd())) {
		return nil
	}
	line := &statusLine[S]{text: text, done: make(chan struct{})}
	line.update(first)
	line.drawing.Go(func() { line.draw(terminal) })
	return line
}

func (l *statusLine[S]) update(state S) { l.latest.Store(&state) }

// stop returns once the line is erased.
func (l *statusLine[S]) stop() {
	close(l.done)
	l.drawing.Wait()
}

// draw erases with spaces, which need no escape codes and so work on every terminal.
func (l *statusLine[S]) draw(terminal *os.File) {
	const echoedInterrupt = len("^C")
	ticks, drawn := time.Tick(redrawInterval), 0
	for {
		select {
		case <-ticks:
			text := l.text(time.Since(processStart), *l.latest.Load())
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
