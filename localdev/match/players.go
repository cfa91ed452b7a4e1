package match

import (
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// Player is one of a match's field, as a players file gives it.
type Player = cast.Player

// Manner is how a model is asked.
type Manner = cast.Manner

// Price is in dollars a million tokens.
type Price = llm.Price

// ReadPlayers reads a JSON list of players, bare or as an object's "players".
func ReadPlayers(path string) ([]Player, error) { return cast.Read(path) }
