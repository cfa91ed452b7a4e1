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

// checkReload checks that a position, once stored and loaded, looks and plays the same.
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
	if err := firstDifference("it looks different once reloaded", p.dumps[moves], p.dump(reloaded)); err != nil || moves == len(p.moves) {
		return err
	}
	next, err := reloaded.after(p.moves[moves])
	if err != nil {
		return fmt.Errorf("once reloaded, it refuses the next move: %w", err)
	}
	return firstDifference("it plays differently once reloaded", p.dumps[moves+1], p.dump(next))
}

// checkUnchanged checks that playing on from a position did not change it.
func checkUnchanged(p *playthrough, moves int) error {
	return firstDifference("playing on changed this position", p.dumps[moves], p.dump(p.positions[moves]))
}

func checkInvariant(p *playthrough, moves int) error {
	if p.checks.Invariant == nil {
		return nil
	}
	for _, viewer := range p.viewers() {
		if err := p.checks.Invariant(p.positions[moves].View(viewer)); err != nil {
			return fmt.Errorf("in the view of %s: %w", viewerName(viewer), err)
		}
	}
	return nil
}
