package main

import (
	"context"
	"fmt"

	"github.com/parlor/parlor/infra/sqlite"
)

// longGame compares a window of moves around an early move with one around a
// late move. A window of whole hands has the same mix of moves wherever it lies.
type longGame struct{ games, early, late, window int }

type longResult struct {
	longGame
	ages [2]moveCosts // Early, then late.
}

type moveCosts struct{ number, millis, reply, steps, snapshot sample }

func (l longGame) measure(s site) (longResult, error) {
	result := longResult{longGame: l}
	srv, err := s.serve("long.db")
	if err != nil {
		return result, err
	}
	defer srv.stop()
	store, err := sqlite.Open(s.path("long.db"))
	if err != nil {
		return result, err
	}
	defer store.Close()

	// Young and old games alternate, so that a slow spell falls on both.
	tables := make([]*table, 2*l.games)
	err = inParallel(len(tables), func(i int) (err error) {
		tables[i], err = srv.openTable(anHour)
		for before := []int{l.early, l.late}[i%2] - l.window/2; err == nil && tables[i].Moves < before; {
			_, err = tables[i].move()
		}
		return err
	})
	for i := 0; err == nil && i < l.window*len(tables); i++ {
		err = result.ages[i%2].addMove(tables[i%len(tables)], store)
	}
	return result, err
}

// addMove plays a move, and reads back from the file what it wrote.
func (c *moveCosts) addMove(t *table, store *sqlite.Store) error {
	before := t.Seq
	cost, err := t.move()
	if err != nil {
		return err
	}
	snapshot, err := store.Load(context.Background(), t.ID, before)
	if err != nil {
		return err
	}
	steps, err := store.Steps(context.Background(), t.ID, before, t.Seq-before)
	stepBytes := 0
	for _, step := range steps {
		stepBytes += len(step)
	}
	c.number.add(float64(t.Moves))
	c.millis.addTime(cost.took)
	c.reply.add(float64(cost.bytes))
	c.steps.add(float64(stepBytes))
	c.snapshot.add(float64(len(snapshot)))
	return err
}

func (r longResult) report() report {
	early, late := r.ages[0], r.ages[1]
	return report{
		fmt.Sprintf("A long game: move %.0f → move %.0f, medians of %d moves in each of %d games", early.number.median(), late.number.median(), r.window, r.games),
		[]row{
			sameAs("time, ms", "%.2f", early.millis, late.millis, sameCost),
			sameAs("reply, bytes", "%.0f", early.reply, late.reply, sameBytes),
			sameAs("steps added, bytes", "%.0f", early.steps, late.steps, sameBytes),
			sameAs("snapshot rewritten, bytes", "%.0f", early.snapshot, late.snapshot, sameBytes),
		},
	}
}
