package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// The most that one figure may be of another, and still count as the same.
const (
	sameCost  = 1.25
	sameBytes = 1.05
)

type report struct {
	title string
	rows  []row
}

// row is a figure. One with no target is there for context.
type row struct {
	name, figure, target string
	met                  bool
}

// sameAs holds the median of the second sample to that of the first.
func sameAs(name, format string, first, second sample, most float64) row {
	a, b := first.median(), second.median()
	return row{name, fmt.Sprintf(format+" → "+format+" (%.2f×)", a, b, b/a), fmt.Sprintf("at most %.2f×", most), b/a <= most}
}

func (r report) write(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, r.title)
	for _, row := range r.rows {
		verdict := ""
		if row.met {
			verdict = "met"
		} else if row.target != "" {
			verdict = "MISSED"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", row.name, row.figure, row.target, verdict)
	}
	fmt.Fprintln(table)
	return table.Flush()
}

type sample []float64

func (s *sample) add(value float64) { *s = append(*s, value) }

// addTime adds a duration in milliseconds.
func (s *sample) addTime(d time.Duration) { s.add(1000 * d.Seconds()) }

func (s sample) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(s))[int(q*float64(len(s)-1))]
}

func (s sample) median() float64 { return s.quantile(0.5) }
