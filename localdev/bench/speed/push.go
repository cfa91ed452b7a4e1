package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/parlor/parlor/engine"
)

// playByPush plays as the peer's driver does: each seat opens a socket for each game,
// and is sent, and parses, its view after every move. Moves still go by HTTP.
func playByPush(ctx context.Context, addr string, moves *stopwatch) error {
	return playOrdinarily(ctx, addr, moves, ordinary.playSeatByPush)
}

func (o ordinary) playSeatByPush(ctx context.Context, g *game, id, token string) (*engine.View, error) {
	socket, _, err := websocket.Dial(ctx, "ws://"+o.addr+"/api/socket", nil) //nolint:bodyclose // The socket owns the body.
	if err != nil {
		return nil, err
	}
	defer func() { _ = socket.CloseNow() }()
	err = wsjson.Write(ctx, socket, map[string]any{"type": "watch", "session": id, "token": token, "every": true})
	for playedTurn := 0; err == nil; {
		var frame struct {
			Detail  string
			Session *engine.View
		}
		if err := wsjson.Read(ctx, socket, &frame); err != nil {
			return nil, err
		}
		switch view := frame.Session; {
		case view == nil:
			return nil, fmt.Errorf("a watch was refused: %s", frame.Detail)
		case view.Status.Ended():
			g.moveArrived()
			return view, nil
		case len(view.LegalActions) > 0 && view.Turn > playedTurn:
			g.moveArrived()
			move, _ := json.Marshal(view.LegalActions[0]) // A choice always encodes.
			playedTurn = view.Turn
			g.moveSent()
			err = o.call(ctx, http.MethodPost, g.path+"/actions", token, move, nil)
		}
	}
	return nil, err
}
