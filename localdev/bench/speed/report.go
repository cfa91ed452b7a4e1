package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// report writes a row for each contender.
func report(out io.Writer, contenders []contender, runs map[string][]result) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tmoves a second\tserver CPU a move, µs\tp50, ms\tp99, ms\tpeak memory, MB")
	for _, c := range contenders {
		own, yardsticks := runs[c.name], runs[yardstick]
		if c.name == yardstick {
			yardsticks = nil
		}
		fmt.Fprintln(table, strings.Join([]string{
			c.name,
			cell("%.0f", own, yardsticks, func(r result) float64 { return r.MovesPerSec }),
			cell("%.0f", own, yardsticks, func(r result) float64 { return 1000 * r.CPUMsPerMove }),
			cell("%.1f", own, nil, func(r result) float64 { return r.P50Ms }),
			cell("%.1f", own, nil, func(r result) float64 { return r.P99Ms }),
			cell("%.0f", own, nil, func(r result) float64 { return r.PeakRSSMB }),
		}, "\t"))
	}
	return table.Flush()
}

// cell writes the median of a figure over the runs. Given the yardstick's runs, it
// adds the median and the range of the ratio to the yardstick in the same round.
func cell(format string, runs, yardsticks []result, figure func(result) float64) string {
	var values, ratios []float64
	for round, r := range runs {
		if values = append(values, figure(r)); yardsticks != nil {
			ratios = append(ratios, figure(r)/figure(yardsticks[round]))
		}
	}
	text := fmt.Sprintf(format, median(values))
	if ratios != nil {
		text += fmt.Sprintf(": %.2f× (%.2f to %.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	return text
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}
