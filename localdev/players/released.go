package players

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// orBuiltIn returns the built-in games for a nil catalog. It serves programs written
// before Config.Games, whose bot: seats would otherwise lose their games' bots. No other
// library code may name the list.
func orBuiltIn(given engine.Catalog) engine.Catalog {
	if given == nil {
		return games.All()
	}
	return given
}
