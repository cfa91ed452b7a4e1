package cli

import (
	"cmp"
	"strings"

	"github.com/parlor/parlor/engine"
)

// defaultGame is played unless another is named.
func defaultGame(games engine.Catalog) engine.Info { return games.Newest(games.IDs()[0]).Info() }

// defaultBot is the house bot that shows a game at its best.
func defaultBot(game engine.Info) string { return cmp.Or(game.Regular, "random") }

// fillExample fills in a help text's {game} and {bot}.
func fillExample(games engine.Catalog, text string) string {
	game := defaultGame(games)
	return strings.NewReplacer("{game}", game.ID, "{bot}", defaultBot(game)).Replace(text)
}
