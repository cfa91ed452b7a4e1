// Speed measures Parlor beside boardgame.io and a bare net/http echo, each in
// turn on the same shape of load. Run it from the repository's root, on Linux.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

var drivers = map[string]driver{"light": playLightly, "ordinary": playByWaits, "push": playByPush}

func main() {
	l := load{warmUp: 2 * time.Second}
	flag.IntVar(&l.tables, "tables", 50, "tables of three that play at once")
	flag.DurationVar(&l.duration, "for", 10*time.Second, "how long each run is measured")
	rounds := flag.Int("rounds", 5, "runs of each contender")
	only := flag.String("only", "", "run only the contenders whose names match this regular expression")
	driverName := flag.String("driver", "light", "with -server: light, ordinary or push")
	server := flag.String("server", "", "put the load on the Parlor at this loopback HOST:PORT instead, as for profiling")
	flag.Parse()

	var err error
	switch drive := drivers[*driverName]; {
	case *server == "":
		err = compareAll(l, *rounds, *only)
	case drive == nil:
		err = fmt.Errorf("-driver must be light, ordinary or push, not %q", *driverName)
	default:
		err = compare([]contender{{*server, func(l load) (result, error) { return measure(*server, 0, drive, l) }}}, l, 1)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func compareAll(l load, rounds int, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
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
		{"Parlor, SQLite, light driver", parlor(dir, "sqlite", playLightly)},
		{"Parlor, SQLite, ordinary driver", parlor(dir, "sqlite", playByWaits)},
		{"Parlor, SQLite, push to all", parlor(dir, "sqlite", playByPush)},
		{"Parlor, memory, light driver", parlor(dir, "memory", playLightly)},
		{"boardgame.io, files, no fsync", peer(dir, "flatfile")},
		{"net/http echo", echo(dir)},
	}
	return compare(slices.DeleteFunc(contenders, func(c contender) bool { return !wanted.MatchString(c.name) }), l, rounds)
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
	return report(os.Stdout, contenders, runs)
}
