package records

import (
	"errors"
	"fmt"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// Restored is a record as a session again.
type Restored struct {
	Game    engine.Game
	Session *engine.Session
	Journal []engine.RawStep

	// Gap says why the rules could not play the record. Game then only lists
	// its steps, and draws no table.
	Gap error
}

// Restore makes a session of a record. If the rules cannot play it, Gap says why. It
// returns an error only for a record that is too damaged to be listed step by step.
func Restore(catalog engine.Catalog, record *client.Record) (restored Restored, err error) {
	if record.Session == nil {
		return restored, errors.New(`it has no "session"`)
	}
	session := *record.Session
	restored.Game, restored.Gap = rulesOf(catalog, &session)
	if restored.Gap == nil {
		session.Options, restored.Gap = checkPlayable(catalog, restored.Game, record)
	}
	if restored.Gap != nil {
		session.Options = record.Session.Options
		if restored.Game, err = newRecordedGame(nearestRules(catalog, &session), record); err != nil {
			return restored, err
		}
	}
	restored.Session, restored.Journal, err = engine.Restore(restored.Game, &session, record.Steps)
	return restored, err
}

// checkPlayable returns the table's options in full, if the rules lead to the record's own steps.
func checkPlayable(catalog engine.Catalog, game engine.Game, record *client.Record) (options map[string]int, err error) {
	session := record.Session
	r, err := newReplay(game, record)
	switch {
	case err != nil:
		return nil, fmt.Errorf("it %w", err)
	case session.Status == engine.Waiting || session.Status == engine.Cancelled:
	case session.Status == engine.Finished && session.Seed != nil:
		if err := Verify(catalog, record); err != nil {
			return nil, fmt.Errorf("it %w", err)
		}
	case r.runOnShownDice() != nil:
		return nil, errNeedsSeed
	}
	return r.table.Options, nil
}
