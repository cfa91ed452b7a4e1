package liarsdice

import _ "embed"

//go:embed state.schema.json
var stateSchema []byte

// StateSchema describes a view's state.
func (*game) StateSchema() []byte { return stateSchema }
