package cli

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/tools/vocabulary"
)

// demoAgent plays as a house bot would, and may have a few lines for each action.
type demoAgent struct {
	name, bot string
	lines     map[string][]string
}

var demoNames = [engine.MaxSeats]string{"Abacus", "Bluster", "Clover", "Dapple", "Ember", "Fable", "Gambit", "Hazel", "Indigo", "Juniper"}

// characters take the first seats of a game that their lines fit.
var characters = []demoAgent{
	{lines: map[string][]string{
		"check":  {"Nothing here worth paying for.", "I can wait."},
		"bet":    {"The numbers say bet.", "This is not a bluff. Probably."},
		"call":   {"The price is right.", "I have counted, and I call."},
		"raise":  {"You have mispriced this hand.", "More."},
		"fold":   {"A poor investment.", "Keep it. It is only one pot."},
		"reroll": {"One of these is dead weight."},
		"keep":   {"No need to touch these."},
	}},
	{bot: "random", lines: map[string][]string{
		"check":  {"I am setting a trap. Do walk in.", "After you."},
		"bet":    {"Three sixes, again! What a bore.", "I have not even looked."},
		"call":   {"You do not frighten me.", "Show me, then."},
		"raise":  {"Is that all? Double it.", "Go home while you can."},
		"fold":   {"I fold the best hand, out of kindness.", "These dice are broken."},
		"reroll": {"Too good. I shall give you a chance."},
		"keep":   {"Perfection needs no second try."},
	}},
	{bot: "caller", lines: map[string][]string{
		"check": {"Lovely evening for it.", "I am happy as I am."},
		"call":  {"I do like to see how things end.", "Oh, go on then."},
		"keep":  {"I have grown fond of these three."},
	}},
}

// demoCast fills a table of the game's usual size.
func demoCast(game engine.Info) []demoAgent {
	cast := make([]demoAgent, game.TableSize())
	if linesFit(game) {
		copy(cast, characters)
	}
	for i := range cast {
		cast[i].name, cast[i].bot = demoNames[i], cmp.Or(cast[i].bot, defaultBot(game))
	}
	return cast
}

// linesFit reports whether a game's rules show every action that the characters talk about.
func linesFit(game engine.Info) bool {
	shown := vocabulary.Of(game.Rules).Actions
	for _, character := range characters {
		for action := range character.lines {
			if !slices.Contains(shown, action) {
				return false
			}
		}
	}
	return true
}

func (a demoAgent) move(game engine.Info, view *engine.View, rng *rand.Rand) engine.Move {
	move := engine.Move{Action: game.Bot(a.bot)(view, rng)}
	switch speaker := game.Speakers[a.bot]; {
	case view.Voice.Muted != "":
	case speaker != nil:
		move.Say = speaker(view, move.Action)
	default:
		move.Say = a.remark(move.Name, rng)
	}
	return move
}

// remark returns a line for about half of the agent's moves.
func (a demoAgent) remark(action string, rng *rand.Rand) string {
	lines := a.lines[action]
	if len(lines) == 0 || rng.IntN(2) == 0 {
		return ""
	}
	return lines[rng.IntN(len(lines))]
}
