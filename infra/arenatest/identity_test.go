package arenatest

import (
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
)

var twoOpenSeats = engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Open: true}, {Open: true}}}

func TestAnAgentsKeyCannotBeAGuestsToken(t *testing.T) {
	lobby := newLobby(memory.New())
	key := register(t, lobby, "Nova")
	_, err := lobby.Join(t.Context(), must(lobby.Create(t.Context(), "", twoOpenSeats)).ID, "", arena.Guest{Name: "x", Token: &key})
	wantCode(t, err, engine.Invalid)
}

func TestAGuestCannotKeepAnAgentOutByTakingItsName(t *testing.T) {
	lobby := newLobby(memory.New())
	id := must(lobby.Create(t.Context(), "", twoOpenSeats)).ID
	must(lobby.Join(t.Context(), id, "", arena.Guest{Name: "Nova"}))
	want(t, "the agent's seat", *must(lobby.Join(t.Context(), id, register(t, lobby, "Nova"), arena.Guest{})).You, 2)
}

func TestNamesThatLookTheSameAreOneName(t *testing.T) {
	for _, other := range []string{"ada l", "Ada\u00a0L", "Ada  L\u200b", "A\ufe0fda L", "\u200b", "\u3164"} {
		_, err := newLobby(memory.New()).Create(t.Context(), "", spec("lucky-hand", "Ada L", other))
		wantCode(t, err, engine.Invalid)
	}
}

func TestAWrongKeyIsRefusedEvenWhereNoneIsNeeded(t *testing.T) {
	_, err := newLobby(memory.New()).Create(t.Context(), "wrong", twoOpenSeats)
	wantCode(t, err, engine.Unauthorized)
}

func TestOnlyTheLatestMessagesKeyMarksARetry(t *testing.T) {
	tb := open(t, spec("lucky-hand", "Ada", "Bo"))
	for _, key := range []string{"a", "a", "", "a"} {
		must(tb.arena.Say(t.Context(), tb.id, tb.tokens[1], engine.Message{Text: "hi"}, key))
	}
	want(t, "messages", len(tb.steps(engine.KindMessage)), 3)
}
