package dicepoker

import _ "embed"

//go:embed state.schema.json
var stateSchema []byte

// StateSchema describes a view's state.
func (*Game) StateSchema() []byte { return stateSchema }
