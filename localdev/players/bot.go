package players

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// houseBot is a house bot that runs here, and plays over HTTP like anyone else.
type houseBot struct {
	name  string
	games engine.Catalog
}

func (b houseBot) find(game string, rulesVersion int) (botChooser, error) {
	var info engine.Info // The bots that suit any game need no rules.
	if known, err := b.games.Version(game, rulesVersion); err == nil {
		info = known.Info()
	}
	if bot := info.Bot(b.name); bot != nil {
		return botChooser{bot, info.Speakers[b.name], rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}, nil
	}
	return botChooser{}, fmt.Errorf("there is no bot %s for %s; choose from %s", engine.Quote(b.name), engine.Quote(game), strings.Join(info.BotNames(), ", "))
}

func (b houseBot) check(game *client.Game) error {
	_, err := b.find(game.ID, game.RulesVersion)
	return err
}

func (b houseBot) begin(_ context.Context, _ *seat, view *engine.View) (chooser, error) {
	return b.find(view.Game, view.RulesVersion)
}

type botChooser struct {
	bot     engine.Bot
	speaker engine.Speaker // Nil for a bot that does not talk.
	rng     *rand.Rand
}

func (b botChooser) answer(_ context.Context, view *engine.View, _ string) (move, error) {
	chosen := engine.Move{Action: b.bot(view, b.rng)}
	if b.speaker != nil && view.Talk != engine.TalkNone {
		chosen.Say = keepStart(b.speaker(view, chosen.Action))
	}
	return moveOf(chosen), nil
}

func (botChooser) end(context.Context, *engine.View) error { return nil }

func (botChooser) tries() int { return 1 }
func (botChooser) close()     {}
