package web

import (
	"encoding/json"
	"maps"
	"slices"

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

// fieldsUnder lists an object's fields, each followed by its own. The required ones
// come first, in the schema's order.
func (s *apiSchema) fieldsUnder(parent string) (fields []stateField) {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), s.Requires)
	for _, name := range slices.Concat(s.Required, optional) {
		inner, path := s.Properties[name], parent+name
		if inner == nil {
			continue
		}
		fields = append(fields, stateField{parent, name, !s.Requires(name), inner})
		for inner.Items != nil {
			inner, path = inner.Items, path+"[]"
		}
		fields = append(fields, inner.fieldsUnder(path+".")...)
	}
	return fields
}
