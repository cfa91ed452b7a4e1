// Speed measures Parlor beside boardgame.io and a bare net/http echo, each in
// turn on the same shape of load. Run it from the repository's root, on Linux.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// load is what every contender is put through.
type load struct {
	tables           int
	warmUp, duration time.Duration
}

// result has the fields that the peer's driver prints.
type result struct {
	MovesPerSec  float64 `json:"movesPerSec"`
	CPUMsPerMove float64 `json:"cpuMsPerMove"`
	P50Ms        float64 `json:"p50Ms"`
	P99Ms        float64 `json:"p99Ms"`
	PeakRSSMB    float64 `json:"peakRssMB"`
}

type contender struct {
	name string
	run  func(load) (result, error)
}

const yardstick = "boardgame.io, memory"

func main() {
	l := load{warmUp: 2 * time.Second}
	flag.IntVar(&l.tables, "tables", 50, "tables of three that play at once")
	flag.DurationVar(&l.duration, "for", 10*time.Second, "how long each run is measured")
	rounds := flag.Int("rounds", 3, "runs of each contender; the one with the median speed is shown")
	only := flag.String("only", "", "run only the contenders with this in their name")
	server := flag.String("server", "", "put the load on the Parlor at this loopback HOST:PORT instead, as for profiling")
	flag.Parse()

	var err error
	if *server != "" {
		err = compare([]contender{{*server, func(l load) (result, error) { return measure(*server, 0, playTables, l) }}}, l, 1)
	} else {
		err = compareAll(l, *rounds, *only)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func compareAll(l load, rounds int, only string) error {
	dir, err := os.MkdirTemp("", "parlor-speed-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := build(dir, "."); err != nil {
		return err
	}
	contenders := []contender{
		{yardstick, peer(dir, "memory")},
		{"boardgame.io, files, no fsync", peer(dir, "flatfile")},
		{"Parlor, SQLite, fsync", parlor(dir, "sqlite")},
		{"Parlor, memory", parlor(dir, "memory")},
		{"net/http echo", echo(dir)},
	}
	return compare(slices.DeleteFunc(contenders, func(c contender) bool { return !strings.Contains(c.name, only) }), l, rounds)
}

func build(dir, root string) error {
	cmd := exec.Command("go", "build", "-o", dir+string(filepath.Separator), "./localdev/parlor", "./localdev/bench/speed/echo")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build the servers: %w\n%s", err, output)
	}
	return nil
}

// compare takes the contenders in turn, so that a slow spell falls on them all.
func compare(contenders []contender, l load, rounds int) error {
	runs := map[string][]result{}
	for round := range max(rounds, 1) {
		for _, c := range contenders {
			r, err := c.run(l)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			fmt.Fprintf(os.Stderr, "round %d: %s made %.0f moves a second\n", round+1, c.name, r.MovesPerSec)
			runs[c.name] = append(runs[c.name], r)
		}
	}
	base := median(runs[yardstick])
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tmoves a second\tp50, ms\tp99, ms\tserver CPU a move, µs\tpeak memory, MB")
	for _, c := range contenders {
		r := median(runs[c.name])
		fmt.Fprintln(table, strings.Join([]string{
			c.name, cell("%.0f", r.MovesPerSec, base.MovesPerSec), cell("%.1f", r.P50Ms, base.P50Ms), cell("%.1f", r.P99Ms, base.P99Ms),
			cell("%.0f", 1000*r.CPUMsPerMove, 1000*base.CPUMsPerMove), cell("%.0f", r.PeakRSSMB, base.PeakRSSMB),
		}, "\t"))
	}
	return table.Flush()
}

func median(runs []result) result {
	if len(runs) == 0 {
		return result{}
	}
	slices.SortFunc(runs, func(a, b result) int { return cmp.Compare(a.MovesPerSec, b.MovesPerSec) })
	return runs[(len(runs)-1)/2]
}

// cell writes a figure, and its ratio to the yardstick's if that was run.
func cell(format string, value, base float64) string {
	if base == 0 {
		return fmt.Sprintf(format, value)
	}
	return fmt.Sprintf(format+" (%.2f×)", value, value/base)
}
