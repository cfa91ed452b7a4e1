package arenatest

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

const chosenToken = "seat_of-my-own-choice-0123456789abcdef"

func specWithToken() engine.Spec {
	return engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}}, Token: new(chosenToken)}
}

func TestAChosenTokenIsNeitherStoredNorLogged(t *testing.T) {
	var log bytes.Buffer
	store := memory.New()
	a := arena.New(arena.Config{Store: store, Games: games.All(), Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	id := must(a.Create(t.Context(), "", specWithToken())).ID
	want(t, "the repeat's session", must(a.Create(t.Context(), "", specWithToken())).ID, id)

	tb := &table{T: t, store: store, arena: a, id: id}
	for where, text := range map[string]string{
		"snapshot": string(must(store.Load(t.Context(), id, 0))),
		"listing":  string(must(store.Listing(t.Context(), id)).Summary),
		"steps":    string(must(json.Marshal(tb.steps("")))),
		"log":      log.String(),
	} {
		if strings.Contains(text, chosenToken) {
			t.Errorf("the token is in the %s: %s", where, text)
		}
	}
}

func TestAChosenTokenDoesNotListAgainASessionThatWasTakenDown(t *testing.T) {
	store := memory.New()
	a := newLobby(store)
	id := must(a.Create(t.Context(), "", specWithToken())).ID
	must(0, a.TakeDown(t.Context(), id, operator))

	_, err := newArena(store, nil).Create(t.Context(), "", specWithToken())
	wantCode(t, err, engine.NotFound)
	if listing, err := store.Listing(t.Context(), id); !errors.Is(err, arena.ErrNotFound) {
		t.Errorf("the session has the listing %+v, with the error %v", listing, err)
	}
}
