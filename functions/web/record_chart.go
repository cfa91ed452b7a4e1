package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// The chart's plot, in the units of its SVG. It grows downwards if its labels need the room.
const (
	plotLeft, plotRight = 40, 376
	plotTop, plotBottom = 12, 162
	plotLabelGap        = 19
)

// chapterResult is each seat's chips once a chapter is settled, at step Seq.
type chapterResult struct {
	Seq, Number int
	Chips       []int
}

func resultOf(seq int, scene *engine.Scene) (chapterResult, bool) {
	result := chapterResult{Seq: seq, Number: scene.Chapter}
	for _, place := range scene.Places {
		if place.Chips == nil {
			return result, false
		}
		result.Chips = append(result.Chips, *place.Chips)
	}
	return result, len(result.Chips) > 0
}

type chipChart struct {
	Results          []chapterResult
	Lines            []chartLine
	Chapters, Levels []chartTick
	Bottom           int
}

// Height leaves room under the plot for the chapters' numbers.
func (c *chipChart) Height() int { return c.Bottom + 22 }

// chartLine ends at EndY. Its label is at LabelY, clear of the others.
type chartLine struct {
	Who          engine.Seat
	Points       string
	EndY, LabelY int
}

type chartTick struct {
	At    int
	Label string
}

// newChipChart returns nil until there are two points to join.
func newChipChart(game engine.Game, view *engine.View, results []chapterResult) *chipChart {
	points := results
	if banker, ok := game.(engine.Banker); ok {
		chips := banker.StartingChips(view.Options)
		points = append([]chapterResult{{Chips: slices.Repeat([]int{chips}, len(view.Seats))}}, results...)
	}
	if len(points) < 2 {
		return nil
	}
	most := 1
	for _, point := range points {
		most = max(most, slices.Max(point.Chips))
	}
	level := roundStep(most, 4)
	top := (most + level - 1) / level * level
	x := func(i int) int { return plotLeft + (plotRight-plotLeft)*i/(len(points)-1) }
	bottom := max(plotBottom, plotTop+(len(view.Seats)-1)*plotLabelGap)
	y := func(chips int) int { return bottom - (bottom-plotTop)*chips/top }

	chart := &chipChart{Results: results, Bottom: bottom}
	for chips := 0; chips <= top; chips += level {
		chart.Levels = append(chart.Levels, chartTick{y(chips), shortNumber(chips)})
	}
	for i := 0; i < len(points); i += roundStep(len(points)-1, 10) {
		chart.Chapters = append(chart.Chapters, chartTick{x(i), shortNumber(points[i].Number)})
	}
	for s, seat := range view.Seats {
		var path strings.Builder
		for i, point := range points {
			fmt.Fprintf(&path, "%d,%d ", x(i), y(point.Chips[s]))
		}
		chart.Lines = append(chart.Lines, chartLine{Who: seat, Points: path.String(), EndY: y(points[len(points)-1].Chips[s])})
	}
	spreadLabels(chart.Lines, bottom)
	return chart
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that covers a span in so many parts.
func roundStep(span, parts int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if digit*power*parts >= span {
				return digit * power
			}
		}
	}
}

func shortNumber(n int) string {
	switch {
	case n >= 1e6:
		return fmt.Sprintf("%gM", float64(n)/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%gk", float64(n)/1e3)
	}
	return fmt.Sprint(n)
}

// spreadLabels pushes labels down until they part, but leaves room for the rest.
func spreadLabels(lines []chartLine, bottom int) {
	order := make([]*chartLine, len(lines))
	for i := range lines {
		order[i] = &lines[i]
	}
	slices.SortStableFunc(order, func(a, b *chartLine) int { return cmp.Compare(a.EndY, b.EndY) })
	free := plotTop
	for i, line := range order {
		line.LabelY = min(max(line.EndY, free), bottom-(len(order)-1-i)*plotLabelGap)
		free = line.LabelY + plotLabelGap
	}
}
