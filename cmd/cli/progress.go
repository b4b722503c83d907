package cli

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barSteps = 1000
	barWidth = 20
	// barFrame is the columns that go to the percentage, the bar's ends and the gaps.
	barFrame = 12

	redrawEvery = 100 * time.Millisecond
	// A log gets news at most this often, and the status alone when there has been none.
	newsEvery   = 5 * time.Second
	statusEvery = 15 * time.Second
)

// display shows progress: as a live bar on a terminal, and as a few plain lines elsewhere.
type display struct {
	out *os.File
	// bar is nil unless out is a terminal.
	bar   *progressbar.ProgressBar
	drawn atomic.Bool
	// news waits to be printed, and gives way to later news.
	news            string
	shown, lastNews time.Time
}

// progress is the display on standard error. A result or an error takes it off the screen.
var progress = newDisplay(os.Stderr)

func newDisplay(out *os.File) *display {
	d := &display{out: out, shown: time.Now()}
	if term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" {
		d.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(out),
			progressbar.OptionSetWidth(barWidth),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionUseANSICodes(true),
		)
	}
	return d
}

// announce has the next update print lines that stay on the screen.
func (d *display) announce(news string) { d.news = news }

// update shows how much is done. The work goes on even if its progress cannot be written.
func (d *display) update(fraction float64, status string) {
	now := time.Now()
	if d.bar == nil {
		hasNews := d.news != "" && (fraction >= 1 || now.Sub(d.lastNews) >= newsEvery)
		if hasNews || now.Sub(d.shown) >= statusEvery {
			fmt.Fprintf(terminal{d.out}, "%3d%% %s\n", int(100*fraction), status)
			d.shown = now
			d.printNews(now)
		}
		return
	}
	if d.news == "" && now.Sub(d.shown) < redrawEvery {
		return
	}
	d.shown = now
	if d.news != "" {
		d.clear()
		d.printNews(now)
	}
	status = harmless(status)
	// The bar shrinks to make room, but a line that wraps could not be redrawn.
	if width, _, err := term.GetSize(int(d.out.Fd())); err == nil && width > 0 {
		status = fmt.Sprintf("%.*s", max(0, width-barFrame), status)
	}
	d.drawn.Store(true)
	d.bar.Describe(status)
	// A full bar would stop drawing.
	_ = d.bar.Set(min(barSteps-1, int(fraction*barSteps)))
}

// count returns a function that shows how many of some units are done.
func (d *display) count(units string) func(done, total int) {
	return func(done, total int) {
		d.update(float64(done)/float64(total), fmt.Sprintf("%d of %d %s", done, total, units))
	}
}

func (d *display) printNews(now time.Time) {
	if d.news != "" {
		fmt.Fprintln(terminal{d.out}, d.news)
		d.news, d.lastNews = "", now
	}
}

// say prints a line at once, above the bar. Any goroutine may call it.
func (d *display) say(line string) {
	d.clear()
	fmt.Fprintln(terminal{d.out}, line)
}

// clear takes the bar off the screen.
func (d *display) clear() {
	if d.drawn.Swap(false) {
		_ = d.bar.Clear()
	}
}
