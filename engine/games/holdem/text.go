package holdem

import (
	"cmp"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Describe puts a view into words. It reads nothing but the view, so it cannot
// give a secret away.
func (*game) Describe(view *engine.View) string {
	pos, err := engine.StateAs[position](view)
	if err != nil || len(pos.Players) == 0 {
		return ""
	}
	var t text
	if view.You != nil {
		t.You = *view.You
	}
	t.Grow(1024)
	t.Heading(pos.Summary, view.Options["hands"], streetNamed(pos.Phase).gist)
	if len(pos.Board) > 0 {
		t.Say("\nBoard: ", cardNames(pos.Board), ".")
	}
	for _, p := range pos.Players {
		t.player(pos, p)
	}
	if pos.Phase != poker.Over {
		t.Pot(pos.Summary)
		if t.You != 0 {
			t.Price(pos.Summary, pos.Players[t.You-1].Player)
		}
	}
	t.moves(pos)
	if pos.LastHand != nil {
		t.Say("\n")
		t.result(pos.LastHand)
	}
	return t.String()
}

// Narrate puts a move, or one of the game's own steps, into words.
func (*game) Narrate(step engine.Step, names []string) string {
	t := text{poker.Text{Names: names}}
	switch step.Kind {
	case engine.KindMove:
		t.Action(step.Action.Name, step.Action.Args[engine.Amount])
	case kindBlinds:
		if posted, ok := engine.FactsAs[blinds](step); ok {
			t.Say("A new hand begins.")
			t.blinds(posted)
		}
	case kindBoard:
		if dealt, ok := engine.FactsAs[boardStep](step); ok {
			t.street(dealt)
		}
	case poker.KindHand:
		if last, ok := engine.FactsAs[result](step); ok {
			t.result(&last)
		}
	}
	return strings.TrimPrefix(t.String(), " ")
}

type text struct{ poker.Text }

func (t *text) player(pos *position, p player) {
	t.Stack(pos.Summary, p.Player)
	switch {
	case p.Status == poker.Out:
	case !allSeen(p.Cards):
		t.Say(". Cards hidden.")
	case p.Seat == t.You:
		t.hand(". Your cards: ", p.Cards, pos.Board)
	default:
		t.hand(". Cards: ", p.Cards, pos.Board)
	}
}

// hand ends a sentence with some hole cards, and what they make.
func (t *text) hand(words string, hole, board []card) {
	t.Say(words, cardNames(hole))
	if allSeen(hole) {
		v := handValue(hole, board)
		t.Say(" (", v.String())
		if kickers := v.kickers(); len(kickers) > 0 && len(board) > 0 {
			t.Say(", then ", strings.Join(kickers, ", "))
		}
		t.Say(")")
	}
	t.Say(".")
}

func (t *text) moves(pos *position) {
	t.Say("\nThis hand:\n  blinds:")
	t.blinds(pos.Blinds)
	if pos.MovesOmitted > 0 {
		t.SayNumber("\n  (Earlier moves left out here: ", pos.MovesOmitted)
		t.Say(". The transcript has them all.)")
	}
	for _, m := range pos.HandMoves {
		t.Mover(m)
		t.Action(m.Action, m.Amount)
		t.Say(".")
	}
}

func (t *text) blinds(posted blinds) {
	t.Who(posted.Small.Seat)
	t.Say(" posts ", betting.Chips(posted.Small.Amount), " as the small blind.")
	t.Who(posted.Big.Seat)
	t.Say(" posts ", betting.Chips(posted.Big.Amount), " as the big blind.")
}

func (t *text) street(dealt boardStep) {
	t.Say("The ", dealt.Phase, " is ", cardNames(dealt.Cards), ".")
	if len(dealt.Board) > len(dealt.Cards) {
		t.Say(" Board: ", cardNames(dealt.Board), ".")
	}
}

func (t *text) result(last *result) {
	t.Ending(last.Hand, len(last.Shown) > 0)
	if len(last.Board) > 0 {
		t.Say(" Its board was ", cardNames(last.Board), ".")
	}
	for _, hand := range last.Shown {
		t.Who(hand.Seat)
		t.hand(" showed ", hand.Cards[:], last.Board)
	}
	t.Winners(last.Pots)
}

func cardNames(cards []card) string {
	names := make([]string, len(cards))
	for i, c := range cards {
		names[i] = cmp.Or(c.String(), "?")
	}
	return strings.Join(names, ", ")
}
