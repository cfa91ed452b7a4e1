// Scale measures `parlor serve` on SQLite with a long game, a crowd of tables
// and a large store, and prints each figure beside its target. Run it on Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"
)

// part is one measurement. It keeps its databases in the site's folder.
type part struct {
	name string
	run  func(site) (report, error)
}

// measuring turns a function that measures into one that also reports.
func measuring[Result interface{ report() report }](measure func(site) (Result, error)) func(site) (report, error) {
	return func(s site) (report, error) {
		result, err := measure(s)
		if err != nil {
			return report{}, err
		}
		return result.report(), nil
	}
}

func main() {
	long := longGame{games: 9, early: 100, late: 1700, window: 10 * movesPerHand}
	busy := crowd{opening: 10 * time.Second, idle: 8 * time.Second}
	full := history{open: 100, samples: 500, starts: 15}
	only := flag.String("only", "", "run one part: long, crowd or history")
	flag.IntVar(&busy.watched, "tables", 5000, "crowd: tables with two held waits each; a fifth as many more have none")
	flag.IntVar(&busy.spread, "spread", 10, "crowd: the seconds over which the deadlines fall")
	flag.IntVar(&full.large, "finished", 100_000, "history: games in the large store; the small one has a tenth")
	flag.Parse()
	busy.unwatched, full.small = busy.watched/5, full.large/10

	parts := []part{{"long", measuring(long.measure)}, {"crowd", measuring(busy.measure)}, {"history", measuring(full.measure)}}
	parts = slices.DeleteFunc(parts, func(p part) bool { return *only != "" && p.name != *only })
	var err error
	switch {
	case len(parts) == 0:
		err = fmt.Errorf("-only must be long, crowd or history, not %q", *only)
	case busy.unwatched < 1 || busy.spread < 1 || full.small < 2*pageSize:
		err = fmt.Errorf("-tables must be at least 5, -spread at least 1 and -finished at least %d", 20*pageSize)
	default:
		err = run(parts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "scale:", err)
		os.Exit(1)
	}
}

func run(parts []part) (err error) {
	dir, err := os.MkdirTemp("", "parlor-scale-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	s, err := build(dir)
	if err != nil {
		return err
	}
	for _, p := range parts {
		r, err := p.run(s)
		if err == nil {
			err = r.write(os.Stdout)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}
