// Package games lists the games that Parlor serves.
package games

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/d12poker"
	"github.com/parlor/parlor/engine/games/holdem"
	"github.com/parlor/parlor/engine/games/liarsdice"
	"github.com/parlor/parlor/engine/games/luckyhand"
	"github.com/parlor/parlor/engine/games/werewolf"
)

// All returns every game. A new game needs one line here.
func All() []engine.Game {
	return []engine.Game{
		luckyhand.New(),
		d12poker.New(),
		holdem.New(),
		liarsdice.New(),
		werewolf.New(),
	}
}
