// Package games is the one list that the command and every function serve.
package games

import (
	"github.com/parlor/parlor/engine"
	builtin "github.com/parlor/parlor/engine/games"

	"example.com/mygames/bargain"
)

// All puts Bargain first, which makes it the command's default.
func All() []engine.Game { return append([]engine.Game{bargain.Game{}}, builtin.All()...) }
