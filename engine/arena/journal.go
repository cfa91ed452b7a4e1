package arena

import (
	"context"
	"errors"

	"github.com/parlor/parlor/engine"
)

// eachStep yields the steps past after, up to last, each with its asides. It
// stops at the visit's own snapshot, which decides what may be shown.
func (v *visit) eachStep(ctx context.Context, after, last, atOnce int, yield func(engine.RawStep) bool) error {
	last = min(last, v.session.Seq())
	// Asides and marks push a step along the journal, by no more than there are of them.
	asides := v.session.Entries() - v.session.Seq()
	var gatherer engine.Gatherer
	for read := after; after < last; {
		entries, err := v.rawSteps(ctx, v.room.id, read, min(atOnce+min(asides, asidesPerRead), last+asides-read))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.Seq() <= after {
				continue
			}
			if step, isWhole := gatherer.Add(entry); isWhole && (!yield(step) || step.Seq() == last) {
				return nil
			}
		}
		// The steps still to be passed over take an entry each, at the least.
		if read += len(entries) + max(0, after-entries[len(entries)-1].Seq()); read >= last+asides {
			return v.unreadable(ctx, v.room.id, errors.New("some of its steps are out of order"))
		}
	}
	return nil
}

// rawSteps returns up to limit entries of the journal. Callers ask only for entries
// that are stored, so finding none is an Internal error.
func (b *backend) rawSteps(ctx context.Context, id string, after, limit int) ([]engine.RawStep, error) {
	readCtx, cancel := reading(ctx)
	defer cancel()
	stored, err := b.store.Steps(readCtx, id, after, limit)
	if err != nil {
		return nil, b.unavailable(ctx, err)
	}
	if len(stored) == 0 {
		return nil, b.unreadable(ctx, id, errors.New("some of its steps are missing"))
	}
	return b.decodeSteps(ctx, id, stored)
}

func (b *backend) decodeSteps(ctx context.Context, id string, stored [][]byte) (_ []engine.RawStep, err error) {
	steps := make([]engine.RawStep, len(stored))
	for i, data := range stored {
		if steps[i], err = engine.DecodeStep(data); err != nil {
			return nil, b.unreadable(ctx, id, err)
		}
	}
	return steps, nil
}

// entriesAt returns the journal's entries that have one seq. Unlike eachStep, it
// finds the asides that no step holds yet.
func (v *visit) entriesAt(ctx context.Context, seq int) (found []engine.RawStep, _ error) {
	if seq < 1 || seq > v.session.Seq()+1 {
		return nil, nil
	}
	end := min(v.session.Entries(), seq+v.session.Entries()-v.session.Seq())
	for read := seq - 1; read < end; {
		entries, err := v.rawSteps(ctx, v.room.id, read, min(end-read, stepsPerRead))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Seq() > seq {
				return found, nil
			}
			if entry.Seq() == seq {
				found = append(found, entry)
			}
		}
		read += len(entries)
	}
	return found, nil
}
