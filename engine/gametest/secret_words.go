package gametest

import (
	"errors"
	"strings"

	"github.com/parlor/parlor/engine"
)

const rewordedMoves = 30 // The engine alone hides words, so a few moves are enough.

// checkPrivateWords checks that notes and whispers reach nobody else. It tries one seat in
// each game, since only the engine handles these words.
func checkPrivateWords(p *playthrough) error {
	seat := p.number%p.seats() + 1
	otherNotes := func(move *engine.Move) { move.Note += " and a second thought" }
	otherWhispers := func(move *engine.Move) {
		if move.To != 0 {
			move.Say = strings.Repeat("A much longer whisper. ", 60)
		}
	}
	return errors.Join(
		p.compareReworded(otherNotes, "the notes of ", seat),
		p.compareReworded(otherWhispers, "the whispers of ", seat, p.listener(seat)),
	)
}

// compareReworded plays a twin in which the first seat in the know says other words, and
// checks that no viewer outside the know can tell. It stops before the last move, which
// makes the words public.
func (p *playthrough) compareReworded(reword func(*engine.Move), secret string, inTheKnow ...int) (err error) {
	twin := p.positions[0]
	for next := 1; next < min(len(p.moves), rewordedMoves); next++ {
		move := p.moves[next-1]
		if move.seat == inTheKnow[0] {
			reword(&move.Move)
		}
		if twin, err = twin.after(move); err != nil {
			return err
		}
		if err := p.compare(next, twin, secret+viewerName(inTheKnow[0]), p.viewers(inTheKnow...)...); err != nil {
			return err
		}
	}
	return nil
}
