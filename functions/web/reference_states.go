package web

import (
	"encoding/json"

	"github.com/parlor/parlor/engine"
)

// gameState describes the state in a game's sessions. It has no Fields if the game gives no schema.
type gameState struct {
	engine.Info
	Fields []stateField
}

// stateField is named by its whole path, such as players[].seat.
type stateField struct {
	Parent, Name string
	IsOptional   bool
	Schema       *apiSchema
}

func (s *Site) gameStates() (states []gameState) {
	for _, info := range s.newestGames() {
		state := gameState{Info: info}
		var schema apiSchema
		if game, ok := s.arena.Games().Newest(info.ID).(engine.Documenter); ok && json.Unmarshal(game.StateSchema(), &schema) == nil {
			state.Fields = schema.fieldsUnder("")
		}
		states = append(states, state)
	}
	return states
}
