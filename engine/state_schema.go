package engine

// Documenter is a Game whose state is described in the API's reference, from
// which clients' types are generated. Any other's is given as an object.
type Documenter interface {
	// StateSchema returns a JSON Schema, with no $ref, that whatever State.View returns fits.
	StateSchema() []byte
}
