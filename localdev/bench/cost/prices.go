package main

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// These are list prices in us-east-1, in dollars, with no free tier.
const (
	perRequest    = 1.0 / 1e6
	perInvocation = 0.20 / 1e6
	perGBSecond   = 0.0000133334
	perWriteUnit  = 0.625 / 1e6
	perReadUnit   = 0.125 / 1e6
	perSchedule   = 1.0 / 1e6
	perStoredKB   = 0.25 / (1 << 20)
	perLoggedKB   = 0.50 / (1 << 20)
)

const (
	games         = 1000
	totalTarget   = 2.00
	playingTarget = 0.30
)

type row struct {
	name            string
	quantity, price float64
}

func (s share) rows(part string) []row {
	return []row{
		{part + ": HTTP API requests", s.requests, perRequest},
		{part + ": Lambda invocations", s.invocations, perInvocation},
		{part + ": Lambda GB-seconds", s.gbSeconds, perGBSecond},
		{part + ": DynamoDB write units", s.writes, perWriteUnit},
		{part + ": DynamoDB read units", s.reads, perReadUnit},
		{part + ": schedules", s.schedules, perSchedule},
	}
}

// print judges the totals only for a game at the pace that the targets assume.
func (u *usage) print(out io.Writer, judge bool) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	total := 0.0
	add := func(rows ...row) {
		for _, r := range rows {
			if r.quantity > 0 {
				total += r.quantity * r.price * games
				fmt.Fprintf(table, "%s\t%.4g\t$%.3f\t\n", r.name, r.quantity, r.quantity*r.price*games)
			}
		}
	}
	sum := func(name string, target float64) {
		note := ""
		if judge {
			note = fmt.Sprintf("target $%.2f: %s", target, verdict(total <= target))
		}
		fmt.Fprintf(table, "%s\t\t$%.3f\t%s\n", name, total, note)
	}
	fmt.Fprintln(table, "\tone game\t1,000 games\t")
	add(u.playing.rows("playing")...)
	add(row{"playing: KB stored, for a month", float64(u.storedBytes) / 1024, perStoredKB})
	sum("WITHOUT WAITING AND LOGS", playingTarget)
	add(u.waiting.rows("waiting")...)
	add(row{"KB logged", float64(u.logBytes) / 1024, perLoggedKB})
	sum("TOTAL", totalTarget)
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
