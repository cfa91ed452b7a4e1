// Scale loads `parlor serve` on SQLite, and the local stack under a small quota,
// and prints each figure beside its target. Run it on Linux.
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

const partNames = "long, crowd, deadlines, sockets, handover, history, ratings or quota"

func main() {
	long := longGame{games: 9, early: 100, late: 1700, window: 10 * movesPerHand}
	busy := crowd{opening: 10 * time.Second, idle: 8 * time.Second}
	full := history{open: 100, samples: 500, starts: 15}
	watching := audience{idle: 30 * time.Second}
	race := handover{hands: mostHands, gap: 10 * time.Millisecond}
	small := quota{limit: 10, pace: 8 * time.Second}
	rated := burst{ending: 200, usual: 5 * time.Second}
	only := flag.String("only", "", "run one part: "+partNames)
	flag.IntVar(&busy.watched, "tables", 5000, "crowd: tables with two held waits each; a fifth as many more have none")
	flag.IntVar(&busy.spread, "spread", 10, "crowd: the seconds over which the deadlines fall")
	flag.IntVar(&full.large, "finished", 100_000, "history: games in the large store; the small one has a tenth")
	flag.IntVar(&watching.sockets, "sockets", 10_000, "sockets: how many")
	flag.IntVar(&rated.agents, "agents", 10_000, "ratings: agents, with ten rated games stored for each")
	flag.IntVar(&small.games, "games", 100, "quota: games at once")
	flag.IntVar(&small.hands, "hands", 3, "quota: hands in each game, of 72 seconds each")
	flag.Parse()
	busy.unwatched, full.small, rated.games = busy.watched/5, full.large/10, 10*rated.agents

	sudden := busy
	sudden.spread = 1

	parts := []part{
		{"long", measuring(long.measure)}, {"crowd", measuring(busy.measure)}, {"deadlines", measuring(sudden.measure)},
		{"sockets", measuring(watching.measure)}, {"handover", measuring(race.measure)}, {"history", measuring(full.measure)},
		{"ratings", measuring(rated.measure)}, {"quota", measuring(small.measure)},
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return *only != "" && p.name != *only })
	var err error
	switch {
	case len(parts) == 0:
		err = fmt.Errorf("-only must be %s, not %q", partNames, *only)
	case busy.unwatched < 1 || busy.spread < 1 || full.small < 2*pageSize:
		err = fmt.Errorf("-tables must be at least 5, -spread at least 1 and -finished at least %d", 20*pageSize)
	case watching.sockets < 1 || small.games < 1 || small.hands < 1 || small.hands > mostHands:
		err = fmt.Errorf("-sockets and -games must be at least 1, and -hands from 1 to %d", mostHands)
	case rated.agents < rated.ending*seatsPerTable:
		err = fmt.Errorf("-agents must be at least %d", rated.ending*seatsPerTable)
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
	// A part that fails does not cost the others their figures.
	for _, p := range parts {
		r, failure := p.run(s)
		if failure == nil {
			failure = r.write(os.Stdout)
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", p.name, failure))
		}
	}
	return err
}
