package dicepoker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/poker"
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
		t.You = *view.You
	}
	t.Grow(768)
	t.Heading(state.Summary, view.Options["hands"], g.phaseNamed(state.Phase).Gist)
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
	poker.Text
	game *Game
	view *View
}

func (t *text) player(p *Player) {
	t.Stack(t.view.Summary, p.Player)
	if p.Status != poker.Out {
		t.cup(p)
	}
}

func (t *text) cup(p *Player) {
	known := p.Known()
	switch {
	case known == dice.Hand{}:
		t.Say(". Dice hidden.")
		return
	case p.Seat == t.You:
		t.Say(". Your dice: ")
	default:
		t.Say(". Dice: ")
	}
	t.dice(known)
	t.Say(".")
	if p.Seat == t.You && len(p.Revealed) > 0 && t.view.Phase != poker.Over {
		t.Say(" Everyone can see your")
		t.List(p.Revealed, func(position int) { t.SayNumber(" die ", position) })
		t.Say(".")
	}
}

// dice writes the values by position, and what they make if all are known.
func (t *text) dice(hand dice.Hand) {
	for i, value := range hand {
		if i > 0 {
			t.Say(", ")
		}
		if value == 0 {
			t.Say("?")
		} else {
			t.SayNumber("", value)
		}
	}
	if !slices.Contains(hand[:], 0) {
		t.Say(" (")
		t.rank(hand)
		t.Say(")")
	}
}

// rank writes what a hand makes, as in "pair of 4s, odd die 2".
func (t *text) rank(hand dice.Hand) {
	high, middle, low := hand.Descending()
	switch rank := hand.Rank(); {
	case rank == dice.Triple:
		t.SayNumber("triple of ", high)
		t.Say("s")
	case rank == dice.Straight:
		t.SayNumber("straight to ", high)
	case rank == dice.Pair:
		t.SayNumber("pair of ", middle)
		t.SayNumber("s, odd die ", high+low-middle)
	case t.game.Order == dice.ByTotal:
		t.SayNumber("high dice, total ", high+middle+low)
	default:
		t.SayNumber("high dice, highest ", high)
	}
}

func (t *text) price(choices []engine.Choice) {
	if t.view.Phase == poker.Over {
		return
	}
	t.Pot(t.view.Summary)
	phase := t.game.phaseNamed(t.view.Phase)
	if t.You == 0 || phase.Round != nil {
		return
	}
	t.Price(t.view.Summary, t.view.Players[t.You-1].Player)
	for _, choice := range choices {
		if phase.Limit != betting.NoLimit && (choice.Name == betting.Bet || choice.Name == betting.Raise) {
			t.Say(" A ", choice.Name, " costs you ", betting.Chips(t.view.ToCall+int(phase.Limit)), ".")
		}
	}
}

func (t *text) moves() {
	if len(t.view.HandMoves) == 0 {
		return
	}
	t.Say("\nThis hand:")
	for _, m := range t.view.HandMoves {
		t.Mover(m.Move)
		t.move(m.Action, m.Amount, m.Die)
		t.Say(".")
	}
}

func (t *text) move(action string, amount, die int) {
	switch {
	case action == Reveal && die != 0:
		t.SayNumber(" picks die ", die)
	case action == Reveal:
		t.Say(" picks a die")
	case action == Reroll:
		t.SayNumber(" rerolls die ", die)
	default:
		t.Action(action, amount)
	}
}

func (t *text) lastHand() {
	if t.view.LastHand != nil {
		t.Say("\n")
		t.result(t.view.LastHand)
	}
}

func (t *text) result(last *Result) {
	t.Ending(last.Hand, len(last.Shown) > 0)
	for _, shown := range last.Shown {
		t.Who(shown.Seat)
		t.Say(" showed ")
		t.dice(shown.Dice)
		t.Say(".")
	}
	t.Winners(last.Pots)
}

// Narrate puts a move, or one of the game's own steps, into words.
func (g *Game) Narrate(step engine.Step, names []string) string {
	t := text{game: g, Text: poker.Text{Names: names}}
	switch step.Kind {
	case engine.KindMove:
		args := step.Action.Args
		t.move(step.Action.Name, args[engine.Amount], args[Die])
		return t.String()[1:]
	case poker.KindHand:
		if result, ok := engine.FactsAs[Result](step); ok {
			t.result(&result)
		}
		return t.String()
	}
	if g.NarrateOwn == nil {
		return ""
	}
	return g.NarrateOwn(step, names)
}
