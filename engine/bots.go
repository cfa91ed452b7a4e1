package engine

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine/dice"
)

// Bot picks one of view.LegalActions from its seat's view alone. It takes any
// randomness from rng, so that its games can be reproduced. The engine leaves
// view.Text empty for its own bots.
type Bot func(view *View, rng *rand.Rand) Action

// Speaker returns what a house bot says with the action that it chose from this
// view, or "". Nothing is said where the bot may not talk.
type Speaker func(view *View, action Action) string

// commonBots can play any game, since they need only its legal actions.
var commonBots = map[string]Bot{"random": randomBot, "caller": callerBot}

// Bot returns one of the game's house bots, or nil.
func (info Info) Bot(name string) Bot {
	if bot, ok := info.Bots[name]; ok {
		return bot
	}
	return commonBots[name]
}

// BotNames lists the game's house bots in alphabetical order.
func (info Info) BotNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(commonBots)), maps.Keys(info.Bots))
	slices.Sort(names)
	return slices.Compact(names)
}

func randomBot(view *View, rng *rand.Rand) Action {
	choice := view.LegalActions[rng.IntN(len(view.LegalActions))]
	if ranged := choice.Ranged(); len(ranged) > 0 {
		args := maps.Clone(choice.Args)
		for _, name := range ranged {
			least, most := choice.Range(name)
			args[name] = least + rng.IntN(most-least+1)
		}
		choice.Args = args
	}
	return choice.Action
}

// callerBot calls any bet, and otherwise does what a silent player would.
func callerBot(view *View, _ *rand.Rand) Action {
	for _, choice := range view.LegalActions {
		if choice.Name == "call" {
			return choice.Action
		}
	}
	return view.DefaultAction.Action
}

// askBot returns a bot's move and words. It reports false if the seat has no bot, or if its move is not legal.
func (s *Session) askBot(seat int) (choice Choice, say string, ok bool) {
	info, name := s.game.Info(), s.seat(seat).Bot
	bot := info.Bot(name)
	if bot == nil {
		return Choice{}, "", false
	}
	// Drawn from the seed, so that a retried commit makes the same move.
	label := "bot/t" + strconv.Itoa(s.data.Turn) + "/s" + strconv.Itoa(seat)
	view := s.wordlessView(seat)
	choice, refusal := s.judge(seat, Move{Action: bot(view, rand.New(rand.NewPCG(dice.Draw(s.data.Seed, label), 0)))})
	if speaker := info.Speakers[name]; speaker != nil && refusal == nil {
		if say = speaker(view, choice.Action); s.checkText(seat, "say", say) != nil {
			say = ""
		}
	}
	return choice, say, refusal == nil
}
