package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Seven hands of checking and keeping are 63 moves, as near as can be to the peer's 60.
const (
	newGame      = `{"game":"lucky-hand","options":{"hands":7},"seats":[{"name":"a"},{"name":"b"},{"name":"c"}]}`
	movesPerGame = 63
)

// playTables plays game after game. A move's latency runs from its sending until
// the next seat has learnt of its turn, which is after the move is stored.
func playTables(ctx context.Context, seats [3]*connection, moves *stopwatch) error {
	for create := head("POST", "/api/sessions", ""); ctx.Err() == nil; {
		reply, err := seats[0].call(create, []byte(newGame))
		if err != nil {
			return err
		}
		var session struct {
			ID     string
			Tokens [3]struct{ Token string }
		}
		if err := json.Unmarshal(reply, &session); err != nil {
			return err
		}
		g := game{path: "/api/sessions/" + session.ID, moves: moves}
		var players errgroup.Group
		for i, seat := range seats {
			players.Go(func() error { return g.play(seat, session.Tokens[i].Token) })
		}
		if err := players.Wait(); err != nil {
			return err
		}
	}
	return nil
}

type game struct {
	path   string
	moves  *stopwatch
	sentAt atomic.Pointer[time.Time] // Of the move in flight.
}

func (g *game) play(seat *connection, token string) error {
	act := head("POST", g.path+"/actions?wait=25", token)
	view, err := seat.call(head("GET", g.path+"?wait=25", token), nil)
	for err == nil {
		if sent := g.sentAt.Swap(nil); sent != nil {
			g.moves.note(time.Since(*sent))
		}
		_, choices, isToAct := bytes.Cut(view, []byte(`"legal_actions":[{`))
		if !isToAct {
			return checkEnd(view)
		}
		g.sentAt.Store(new(time.Now()))
		view, err = seat.call(act, append([]byte("{"), choices[:bytes.IndexByte(choices, '}')+1]...))
	}
	return err
}

// checkEnd makes sure that the moves counted were really played.
func checkEnd(view []byte) error {
	if !bytes.Contains(view, []byte(`"status":"finished"`)) || !bytes.Contains(view, fmt.Appendf(nil, `"moves":%d,`, movesPerGame)) {
		return fmt.Errorf("a game stopped short: %s", view)
	}
	return nil
}

// echoTables has the seats take turns to post a move, which comes straight back.
func echoTables(ctx context.Context, seats [3]*connection, moves *stopwatch) error {
	act, move := head("POST", "/", "token"), []byte(`{"action":"check","turn":1}`)
	for turn := 0; ctx.Err() == nil; turn++ {
		sent := time.Now()
		if _, err := seats[turn%len(seats)].call(act, move); err != nil {
			return err
		}
		moves.note(time.Since(sent))
	}
	return nil
}
