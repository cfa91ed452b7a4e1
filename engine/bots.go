package engine

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine/dice"
)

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
	if choice.Max != 0 {
		choice.Args = maps.Clone(choice.Args)
		choice.Args[Amount] = choice.Min + rng.IntN(choice.Max-choice.Min+1)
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

// askBot reports false if the seat has no bot, or if its choice is not legal.
func (s *Session) askBot(seat int) (Choice, bool) {
	bot := s.game.Info().Bot(s.seat(seat).Bot)
	if bot == nil {
		return Choice{}, false
	}
	// Drawn from the seed, so that a retried commit makes the same move.
	label := "bot/t" + strconv.Itoa(s.data.Turn) + "/s" + strconv.Itoa(seat)
	rng := rand.New(rand.NewPCG(dice.Draw(s.data.Seed, label), 0))
	choice, refusal := s.judge(seat, Move{Action: bot(s.wordlessView(seat), rng)})
	return choice, refusal == nil
}
