package tools

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// schemaFor returns a schema that hosts can pass on to their models' APIs. Gemini's
// refuses a type that is a list, and a closed object would refuse a host's own fields.
func schemaFor[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // In is one of this package's own types.
	}
	schema.AdditionalProperties = nil
	for _, property := range schema.Properties {
		if types := slices.DeleteFunc(property.Types, func(name string) bool { return name == "null" }); len(types) > 0 {
			property.Type, property.Types = types[0], nil
		}
	}
	return schema
}

func without(schema *jsonschema.Schema, names ...string) *jsonschema.Schema {
	for _, name := range names {
		delete(schema.Properties, name)
	}
	return schema
}

// withGuestName requires "name" of a guest, and removes it for an agent. On a stream it
// stays optional, since the key may be the operator's, who sits as a guest.
func (set toolset) withGuestName(schema *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case !set.hasKey:
		schema.Required = append(schema.Required, "name")
	case set.stateless:
		return without(schema, "name")
	}
	return schema
}

// withSeat adds the handle by which a stateless server knows a seat.
func (set toolset) withSeat(schema *jsonschema.Schema) *jsonschema.Schema {
	if !set.stateless {
		return schema
	}
	handle := &jsonschema.Schema{Type: "string", Description: "Leave it out, unless you were given a seat's token to play with."}
	if schema.Properties["seat"] = handle; !set.hasKey {
		handle.Description = "The handle that you got on sitting down, or a seat's token. It is not your seat's number."
		schema.Properties["session_id"].Description = "Needed only beside a seat's token."
		schema.Required[slices.Index(schema.Required, "session_id")] = "seat"
	}
	return schema
}

// withSeatAndTurn also adds the turn that the model last saw, which a stateless server cannot remember.
func (set toolset) withSeatAndTurn(schema *jsonschema.Schema) *jsonschema.Schema {
	if set.stateless {
		schema.Properties["turn"] = &jsonschema.Schema{Type: "integer", Description: "The turn of the position that you last saw."}
		schema.Required = append(schema.Required, "turn")
	}
	return set.withSeat(schema)
}
