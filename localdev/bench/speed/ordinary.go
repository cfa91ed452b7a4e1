package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// ordinary is a table's players as most people would write them: with net/http's
// client, and encoding/json for the whole of each view.
type ordinary struct {
	addr   string
	client *http.Client
}

// seatPlayer plays one seat until its game ends, and returns the last view.
type seatPlayer func(o ordinary, ctx context.Context, g *game, id, token string) (*engine.View, error)

// playByWaits sends each move with ?wait, so that its reply is the seat's next turn.
func playByWaits(ctx context.Context, addr string, moves *stopwatch) error {
	return playOrdinarily(ctx, addr, moves, ordinary.playSeatByWaits)
}

func playOrdinarily(ctx context.Context, addr string, moves *stopwatch, playSeat seatPlayer) error {
	o := ordinary{addr, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 3}}}
	defer o.client.CloseIdleConnections()
	for ctx.Err() == nil {
		var session engine.Seating
		if err := o.call(ctx, http.MethodPost, "/api/sessions", "", []byte(newGame), &session); err != nil {
			return err
		}
		g := &game{path: "/api/sessions/" + session.ID, moves: moves}
		var players errgroup.Group
		for _, seat := range session.Tokens {
			players.Go(func() error {
				last, err := playSeat(o, ctx, g, session.ID, seat.Token)
				if err == nil && (last.Status != engine.Finished || last.Moves != movesPerGame) {
					err = fmt.Errorf("a game stopped short: %s after %d moves", last.Status, last.Moves)
				}
				return err
			})
		}
		if err := players.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (o ordinary) playSeatByWaits(ctx context.Context, g *game, _, token string) (*engine.View, error) {
	view := new(engine.View)
	err := o.call(ctx, http.MethodGet, g.path+"?wait=25", token, nil, view)
	for err == nil {
		if g.moveArrived(); len(view.LegalActions) == 0 {
			break
		}
		move, _ := json.Marshal(view.LegalActions[0]) // A choice always encodes.
		view = new(engine.View)
		g.moveSent()
		err = o.call(ctx, http.MethodPost, g.path+"/actions?wait=25", token, move, view)
	}
	return view, err
}

// call parses a 2xx reply into reply, unless that is nil.
func (o ordinary) call(ctx context.Context, method, path, token string, body []byte, reply any) error {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+o.addr+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := o.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case err == nil && response.StatusCode/100 != 2:
		return fmt.Errorf("a request was refused: %s", data)
	case err != nil || reply == nil:
		return err
	}
	return json.Unmarshal(data, reply)
}
