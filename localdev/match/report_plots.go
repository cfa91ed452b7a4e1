package match

import (
	"fmt"
	"math"
	"strings"
)

// The plots place everything in percent of their box, so that their text keeps its size on any screen.

const (
	// fewTicks is as many labels as an axis has room for on a phone.
	fewTicks   = 5
	mostPoints = 400
)

// axis maps a range of values onto 0 to 100.
type axis struct{ low, high float64 }

type tick struct {
	At    float64
	Label string
}

func (a axis) at(value float64) float64 {
	return math.Round(1e4*(value-a.low)/(a.high-a.low)) / 100
}

func (a *axis) include(value float64) { a.low, a.high = min(a.low, value), max(a.high, value) }

func (a *axis) pad(least float64) {
	margin := max((a.high-a.low)/20, least)
	a.low, a.high = a.low-margin, a.high+margin
}

// ticks returns at most about this many ticks, at multiples of 1, 2 or 5 times a power of
// ten, and no closer than finest.
func (a axis) ticks(finest float64, most int) (ticks []tick) {
	step := finest
	for i := 0; (a.high-a.low)/step > float64(most); i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for i := int(math.Ceil(a.low / step)); float64(i)*step <= a.high; i++ {
		ticks = append(ticks, tick{a.at(float64(i) * step), fmt.Sprintf("%.7g", float64(i)*step)})
	}
	return ticks
}

func (f figures) finest() float64 { return math.Pow10(1 - f.decimals) }

// emptyAxis returns the axis before any player is on it. It holds zero, unless the measure
// is a player's own score, which may be far from zero for everyone.
func (r *Result) emptyAxis() axis {
	if r.Measure == ownScore {
		return axis{r.Players[0].Mean, r.Players[0].Mean}
	}
	return axis{}
}

func (r *Result) meansAxis() axis {
	means := r.emptyAxis()
	for _, p := range r.Players {
		for _, end := range p.ends() {
			means.include(end)
		}
	}
	means.pad(r.figures().finest())
	return means
}

type intervalBar struct{ Low, Mean, High float64 }

func (a axis) barOf(p playerStanding) intervalBar {
	return intervalBar{a.at(p.ends()[0]), a.at(p.Mean), a.at(p.ends()[1])}
}

func (s playerStanding) ends() [2]float64 {
	if s.CI95 == nil {
		return [2]float64{s.Mean, s.Mean}
	}
	return *s.CI95
}

// runningPlot is each player's mean after each deal, from deal First on.
type runningPlot struct {
	First         int
	Lines         []runningLine
	Levels, Deals []tick
}

type runningLine struct{ Name, Points string }

// runningPlot returns the plot of running means, or nil after a single deal.
func (r *Result) runningPlot() *runningPlot {
	if r.Deals < 2 {
		return nil
	}
	// The first few deals swing too widely to share a scale with the rest.
	first := min(r.Deals/10, fewestDeals)
	levels, deals, finest := r.emptyAxis(), axis{float64(first + 1), float64(r.Deals)}, r.figures().finest()
	for _, p := range r.Players {
		for _, mean := range p.winnings.running()[first:] {
			levels.include(mean)
		}
	}
	levels.pad(finest)
	plot := &runningPlot{First: first + 1, Levels: levels.ticks(finest, fewTicks), Deals: deals.ticks(1, fewTicks)}
	for i := range plot.Levels {
		plot.Levels[i].At = math.Round(100*(100-plot.Levels[i].At)) / 100 // A picture counts from the top.
	}
	for _, p := range r.ranked() {
		plot.Lines = append(plot.Lines, runningLine{p.Name, points(p.winnings.running(), first, deals, levels)})
	}
	return plot
}

func (w winnings) running() (means []float64) {
	sum := 0.0
	for i, won := range w.byDeal {
		sum += won
		means = append(means, sum/float64(i+1)/w.divisor)
	}
	return means
}

// points returns a line's points for SVG. It thins a long line, working backwards so that
// the last deal is always there.
func points(means []float64, first int, deals, levels axis) string {
	var text strings.Builder
	for i := len(means) - 1; i >= first; i -= 1 + len(means)/mostPoints {
		fmt.Fprintf(&text, "%g,%.4g ", deals.at(float64(i+1)), 100-levels.at(means[i]))
	}
	return text.String()
}
