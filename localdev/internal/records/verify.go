// Package records reads, checks and converts the records of finished games.
package records

import (
	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// Verify replays a finished game from its seed and steps, and names the first
// difference. It takes a house bot's moves as it takes anyone's, and compares no
// wording, so that a record outlives the release that made it.
func Verify(catalog engine.Catalog, record *client.Record) error {
	r, err := replayOf(catalog, record)
	if err != nil {
		return err
	}
	session := record.Session
	if session.Seed == nil {
		return unchecked("the seed is withheld")
	}
	if want := dice.Commitment(*session.Seed); session.Commitment != want {
		return differs("session", "commitment is %s, but the seed's SHA-256 is %s", show(session.Commitment), show(want))
	}
	if len(session.Dice) > 0 && !session.Seeded {
		return differs("session", "seeded is false, but it has fixed dice")
	}
	return r.run()
}
