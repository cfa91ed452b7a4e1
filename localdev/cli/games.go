package cli

import (
	"cmp"
	"strings"

	"github.com/parlor/parlor/engine"
)

// usualGame is the one that is played unless another is named.
func usualGame(games engine.Catalog) engine.Info { return games.Newest(games.IDs()[0]).Info() }

// usualBot is the house bot that shows a game at its best.
func usualBot(game engine.Info) string { return cmp.Or(game.Regular, "random") }

// example fills in a help text's {game} and {bot}.
func example(games engine.Catalog, text string) string {
	game := usualGame(games)
	return strings.NewReplacer("{game}", game.ID, "{bot}", usualBot(game)).Replace(text)
}

func gameUsage(games engine.Catalog) string {
	return "the game to play: " + strings.Join(games.IDs(), ", ")
}
