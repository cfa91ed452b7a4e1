package dicepoker

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
)

// Describe puts a view into words. It reads nothing but the view, so it cannot
// give a secret away.
func (g *Game) Describe(view *engine.View) string {
	state, err := engine.StateAs[View](view)
	if err != nil || len(state.Players) == 0 {
		return ""
	}
	t := text{game: g, view: state}
	if view.You != nil {
		t.you = *view.You
	}
	t.Grow(768)
	t.heading(view.Options["hands"])
	for i := range state.Players {
		t.player(&state.Players[i])
	}
	t.price(view.LegalActions)
	t.moves()
	t.lastHand()
	return t.String()
}

// text is a description being written. Each part after the first starts its own line.
type text struct {
	strings.Builder
	game *Game
	view *View
	you  int

	// names, if given, stand in for seat numbers in a hand's result.
	names []string
}

func (t *text) say(words ...string) {
	for _, word := range words {
		t.WriteString(word)
	}
}

// count writes some words and then a number.
func (t *text) count(words string, n int) { t.say(words, strconv.Itoa(n)) }

func (t *text) heading(hands int) {
	t.count("Hand ", t.view.Hand)
	t.count(" of ", hands)
	if t.view.Phase == Over {
		t.say(" was the last.")
		return
	}
	t.say(", phase ", t.view.Phase, " (", t.game.phaseNamed(t.view.Phase).Gist, ").")
	t.count(" Seat ", t.view.Button)
	t.say(" has the button.")
}

func (t *text) player(p *Player) {
	t.count("\nSeat ", p.Seat)
	if p.Seat == t.you {
		t.say(" (you)")
	}
	if p.Status == Out {
		t.say(": out of the game.")
		return
	}
	t.say(": ", betting.Chips(p.Chips))
	if p.Bet > 0 {
		t.count(" in hand and ", p.Bet)
		t.say(" bet this round")
	}
	switch {
	case p.Status == Folded:
		t.say(", folded")
	case p.Status == AllIn && t.view.Phase != Over:
		t.say(", all-in")
	}
	t.cup(p)
}

func (t *text) cup(p *Player) {
	known := p.Known()
	switch {
	case known == dice.Hand{}:
		t.say(". Dice hidden.")
		return
	case p.Seat == t.you:
		t.say(". Your dice: ")
	default:
		t.say(". Dice: ")
	}
	t.dice(known)
	t.say(".")
	if p.Seat == t.you && len(p.Revealed) > 0 && t.view.Phase != Over {
		t.say(" Everyone can see your")
		t.list(p.Revealed, func(position int) { t.count(" die ", position) })
		t.say(".")
	}
}

// dice writes the values by position, and what they make if all are known.
func (t *text) dice(hand dice.Hand) {
	for i, value := range hand {
		if i > 0 {
			t.say(", ")
		}
		if value == 0 {
			t.say("?")
		} else {
			t.count("", value)
		}
	}
	if !slices.Contains(hand[:], 0) {
		t.say(" (")
		t.worth(hand)
		t.say(")")
	}
}

func (t *text) worth(hand dice.Hand) {
	high, middle, low := hand.Descending()
	switch rank := hand.Rank(); {
	case rank == dice.Triple:
		t.count("triple of ", high)
		t.say("s")
	case rank == dice.Straight:
		t.count("straight to ", high)
	case rank == dice.Pair:
		t.count("pair of ", middle)
		t.count("s, odd die ", high+low-middle)
	case t.game.Order == dice.ByTotal:
		t.count("high dice, total ", high+middle+low)
	default:
		t.count("high dice, highest ", high)
	}
}

func (t *text) price(choices []engine.Choice) {
	if t.view.Phase == Over {
		return
	}
	t.say("\nPot: ", betting.Chips(t.view.Pot), ".")
	phase := t.game.phaseNamed(t.view.Phase)
	if t.you == 0 || phase.Round != nil || t.view.Players[t.you-1].Status != In {
		return
	}
	me := &t.view.Players[t.you-1]
	switch t.view.ToCall {
	case 0:
		t.say(" You have nothing to call.")
	case me.Chips:
		t.say(" A call costs you ", betting.Chips(t.view.ToCall), ", all that you have.")
	default:
		t.say(" A call costs you ", betting.Chips(t.view.ToCall), ".")
	}
	for _, choice := range choices {
		if phase.Limit != betting.NoLimit && (choice.Name == betting.Bet || choice.Name == betting.Raise) {
			t.say(" A ", choice.Name, " costs you ", betting.Chips(t.view.ToCall+int(phase.Limit)), ".")
		}
	}
}

func (t *text) moves() {
	if len(t.view.HandMoves) == 0 {
		return
	}
	t.say("\nThis hand:")
	phase := ""
	for _, m := range t.view.HandMoves {
		if m.Phase != phase {
			phase = m.Phase
			t.say("\n  ", phase, ":")
		}
		t.count(" Seat ", m.Seat)
		t.move(m)
		t.say(".")
	}
}

func (t *text) move(m Move) {
	switch {
	case m.Action == Reveal && m.Die != 0:
		t.count(" picks die ", m.Die)
	case m.Action == Reveal:
		t.say(" picks a die")
	case m.Action == Reroll:
		t.count(" rerolls die ", m.Die)
	case m.Amount == 0:
		t.say(" ", m.Action, "s")
	case m.Action == betting.Raise:
		t.count(" raises to ", m.Amount)
	default:
		t.count(" bets ", m.Amount)
	}
}

func (t *text) lastHand() {
	if t.view.LastHand != nil {
		t.say("\n")
		t.result(t.view.LastHand)
	}
}

func (t *text) who(seat int) {
	if t.names == nil {
		t.count(" Seat ", seat)
	} else {
		t.say(" ", t.names[seat-1])
	}
}

func (t *text) result(last *Result) {
	t.count("Hand ", last.Hand)
	if len(last.Shown) == 0 {
		t.say(" ended when all but one had folded.")
	} else {
		t.say(" ended in a showdown.")
	}
	for _, shown := range last.Shown {
		t.who(shown.Seat)
		t.say(" showed ")
		t.dice(shown.Dice)
		t.say(".")
	}
	for i, pot := range last.Pots {
		verb, kind := " won", " the pot of "
		if len(pot.Winners) > 1 {
			verb = " split"
		}
		if i > 0 {
			kind = " a side pot of "
		}
		t.list(pot.Winners, t.who)
		t.say(verb, kind, betting.Chips(pot.Amount), ".")
	}
}

// list writes each of some numbers, as in " Seat 1 and Seat 3".
func (t *text) list(numbers []int, write func(int)) {
	for i, n := range numbers {
		if i > 0 {
			t.say(" and")
		}
		write(n)
	}
}

// phaseNamed returns the zero Phase for a name that the game does not have.
func (g *Game) phaseNamed(name string) Phase {
	for _, phase := range g.Phases {
		if phase.Name == name {
			return phase
		}
	}
	return Phase{}
}
