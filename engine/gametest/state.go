package gametest

import (
	"fmt"

	"github.com/parlor/parlor/engine"
)

// maxSnapshotBytes is one unit of a DynamoDB read. A snapshot is stored again on every move.
const maxSnapshotBytes = 4096

func checkSize(p *playthrough, moves int) error {
	if size := len(p.positions[moves].Encode()); size > maxSnapshotBytes {
		return fmt.Errorf("the snapshot has %d bytes, and the limit is %d; leave history to the steps", size, maxSnapshotBytes)
	}
	return nil
}

func checkReload(p *playthrough, moves int) (err error) {
	var reloaded position
	if reloaded.Session, err = engine.DecodeSession(engine.Catalog{p.game}, p.positions[moves].Encode()); err != nil {
		return err
	}
	for _, raw := range p.positions[moves].steps {
		step, err := engine.DecodeStep(raw.Encode())
		if err != nil {
			return err
		}
		reloaded.steps = append(reloaded.steps, step)
	}
	if err := differ("it looks different once reloaded", p.prints[moves], p.print(reloaded)); err != nil || moves == len(p.moves) {
		return err
	}
	next, err := reloaded.after(p.moves[moves])
	if err != nil {
		return fmt.Errorf("once reloaded, it refuses the next move: %w", err)
	}
	return differ("it plays differently once reloaded", p.prints[moves+1], p.print(next))
}

func checkUnchanged(p *playthrough, moves int) error {
	return differ("playing on changed this position", p.prints[moves], p.print(p.positions[moves]))
}

func checkInvariant(p *playthrough, moves int) error {
	if p.checks.Invariant == nil {
		return nil
	}
	for _, viewer := range p.viewers() {
		if err := p.checks.Invariant(p.positions[moves].View(viewer)); err != nil {
			return fmt.Errorf("in the view of %s: %w", nameOf(viewer), err)
		}
	}
	return nil
}

func nameOf(viewer int) string {
	if viewer == engine.Spectator {
		return "a spectator"
	}
	return fmt.Sprint("seat ", viewer)
}
