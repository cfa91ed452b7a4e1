package match

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
)

//go:embed report.html exam.html
var reportSources embed.FS

var reportPage = template.Must(template.New("report.html").Funcs(template.FuncMap{"dollars": dollars, "percent": percent}).ParseFS(reportSources, "*.html"))

// The plots' measures, in the units of their view boxes.
const (
	rowHeight             = 30
	meansLeft, meansRight = 210, 700
	runLeft, runRight     = 50, 700
	runTop, runBottom     = 10, 270

	longestLabel = 26
	mostPoints   = 400
)

// colours are Okabe and Ito's, which colour-blind readers can tell apart. Dashes part any more players.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"}
	dashes  = []string{"none", "8 4", "2 3", "10 3 2 3", "4 8"}
)

// axis maps a range of values onto a line of the plot.
type axis struct{ low, high, from, to float64 }

type tick struct {
	At    float64
	Label string
}

func (a axis) at(value float64) float64 {
	return math.Round(10*(a.from+(value-a.low)/(a.high-a.low)*(a.to-a.from))) / 10
}

func (a *axis) include(value float64) { a.low, a.high = min(a.low, value), max(a.high, value) }

func (a *axis) pad(least float64) {
	margin := max((a.high-a.low)/20, least)
	a.low, a.high = a.low-margin, a.high+margin
}

// ticks fall on multiples of 1, 2 or 5 times a power of ten, no closer than finest.
func (a axis) ticks(finest float64) (ticks []tick) {
	step := finest
	for i := 0; (a.high-a.low)/step > 8; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for i := int(math.Ceil(a.low / step)); float64(i)*step <= a.high; i++ {
		ticks = append(ticks, tick{a.at(float64(i) * step), fmt.Sprintf("%.7g", float64(i)*step)})
	}
	return ticks
}

// trace is one player in both plots.
type trace struct {
	playerStanding
	Label, Colour, Dash string
	Row                 int
	X, Low, High        float64
	Points              string
}

func writeReport(w io.Writer, r *Result) error {
	ranked, f := r.ranked(), r.figures()
	start, finest := 0.0, math.Pow10(1-f.decimals)
	if r.Measure == ownScore { // Zero is no landmark then, and may be far from every player.
		start = ranked[0].Mean
	}
	means, running := axis{start, start, meansLeft, meansRight}, axis{start, start, runBottom, runTop}
	deals := axis{high: float64(r.Deals), from: runLeft, to: runRight}
	// The first few deals swing too widely to share a scale with the rest.
	first := min(r.Deals/10, fewestDeals)
	for _, p := range ranked {
		for _, end := range p.ends() {
			means.include(end)
		}
		for _, mean := range p.winnings.running()[first:] {
			running.include(mean)
		}
	}
	means.pad(finest)
	running.pad(finest)
	var traces []trace
	for i, p := range ranked {
		traces = append(traces, trace{
			playerStanding: p, Label: shorten(p.Name), Colour: colours[i%len(colours)], Dash: dashes[i/len(colours)], Row: rowHeight*i + rowHeight/2,
			X: means.at(p.Mean), Low: means.at(p.ends()[0]), High: means.at(p.ends()[1]), Points: points(p.winnings.running(), first, deals, running),
		})
	}
	heading, k := f.Title()+" "+f.Per, r.kind()
	if r.bounds == nil && k == aMatch {
		heading = f.Title() + " won " + f.Per
	}
	return reportPage.Execute(w, map[string]any{
		"Habits": r.habits(), "LargestPart": r.largestPart(),
		"Title": capitalized(k.withArticle) + " " + k.preposition + " " + r.Game, "Deal": k.deal,
		"Heading": heading, "Measured": r.measured(), "Figures": f, "Leads": f.forLeads(), "Teams": r.teamRows(),
		"Result": r, "Extent": r.extent(), "Remarks": r.remarks(), "Traces": traces, "FirstDeal": first + 1,
		"Rows": rowHeight * len(traces), "MeansHeight": rowHeight*len(traces) + 24,
		"Models": r.models(), "MeanTicks": means.ticks(finest), "RunningTicks": running.ticks(finest), "DealTicks": deals.ticks(1),
	})
}

func (s playerStanding) ends() [2]float64 {
	if s.CI95 == nil {
		return [2]float64{s.Mean, s.Mean}
	}
	return *s.CI95
}

func (w winnings) running() (means []float64) {
	sum := 0.0
	for i, won := range w.byDeal {
		sum += won
		means = append(means, sum/float64(i+1)/w.divisor)
	}
	return means
}

// points thins a long line, and works backwards so that it always has the last deal.
func points(means []float64, first int, deals, running axis) string {
	var text strings.Builder
	for i := len(means) - 1; i >= first; i -= 1 + len(means)/mostPoints {
		fmt.Fprintf(&text, "%g,%g ", deals.at(float64(i+1)), running.at(means[i]))
	}
	return text.String()
}

func shorten(name string) string {
	if runes := []rune(name); len(runes) > longestLabel {
		return string(runes[:longestLabel/2]) + "…" + string(runes[len(runes)-longestLabel/2+1:])
	}
	return name
}
