package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// playLightly plays game after game with ?wait, over bare connections, and finds what
// it needs in each reply without parsing it.
func playLightly(ctx context.Context, addr string, moves *stopwatch) error {
	seats, err := dialSeats(ctx, addr)
	if err != nil {
		return err
	}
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
			players.Go(func() error { return g.playSeatLightly(seat, session.Tokens[i].Token) })
		}
		if err := players.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) playSeatLightly(seat *connection, token string) error {
	act := head("POST", g.path+"/actions?wait=25", token)
	view, err := seat.call(head("GET", g.path+"?wait=25", token), nil)
	for err == nil {
		g.moveArrived()
		_, choices, isToAct := bytes.Cut(view, []byte(`"legal_actions":[{`))
		if !isToAct {
			return checkEnd(view)
		}
		g.moveSent()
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
func echoTables(ctx context.Context, addr string, moves *stopwatch) error {
	seats, err := dialSeats(ctx, addr)
	if err != nil {
		return err
	}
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
