package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Every stored snapshot, step and summary carries the oldest format that holds
// it. Add one when older code would misread, or drop, what newer code stores.
const (
	firstFormat = 1

	// reservedFormat marks a snapshot with a reserved seat, which older code would give to anyone.
	reservedFormat = 2

	// eventFormat marks a snapshot with a title, a tournament, a seat that left, a
	// removal or a clock that was set back, which older code would drop.
	eventFormat = 3

	newestFormat = eventFormat
)

// ErrNewerFormat reports stored data that only a later release can read.
var ErrNewerFormat = errors.New("the data was stored by a newer Parlor, so this one must be upgraded")

type storedSession struct {
	Version int `json:"v"`
	*snapshot
	State any `json:"state,omitempty"`
}

type storedStep struct {
	Version int `json:"v"`
	storedFields
	ShownAs string `json:"cover,omitempty"`
	IsMark  bool   `json:"mark,omitempty"`

	// A checkpoint only saves work, so code that ignores it loses nothing.
	checkpoint
}

// storedFields keeps a step's facts apart from its own fields, and as they were written.
type storedFields struct {
	plainStep
	Facts  json.RawMessage `json:"facts,omitempty"`
	Asides []storedFields  `json:"asides,omitempty"`
}

func storedFieldsOf(step Step) storedFields {
	stored := storedFields{plainStep: plainStep(step), Facts: step.Facts}
	for _, aside := range step.Asides {
		stored.Asides = append(stored.Asides, storedFieldsOf(aside))
	}
	return stored
}

func (f storedFields) step() Step {
	step := Step(f.plainStep)
	step.Facts = f.Facts
	for _, aside := range f.Asides {
		step.Asides = append(step.Asides, aside.step())
	}
	return step
}

type storedSummary struct {
	Version int `json:"v"`
	Summary
}

// Encode returns the session's snapshot, for a store. It holds every secret.
func (s *Session) Encode() []byte {
	return mustJSON(storedSession{Version: s.data.format(), snapshot: &s.data, State: s.state})
}

func (s *snapshot) format() int {
	switch {
	case len(s.Removals) > 0 || s.Lag != clockLag{}:
		return eventFormat
	case s.Title != "" || s.Tournament != "" || slices.ContainsFunc(s.Seats, func(at seat) bool { return at.Left }):
		return eventFormat
	case slices.ContainsFunc(s.Seats, func(at seat) bool { return at.Reserved != "" }):
		return reservedFormat
	}
	return firstFormat
}

// DecodeSession reads what Session.Encode wrote.
func DecodeSession(catalog Catalog, data []byte) (*Session, error) {
	session := &Session{}
	var state json.RawMessage
	stored := storedSession{snapshot: &session.data, State: &state}
	err := json.Unmarshal(data, &stored)
	if err = checkFormat("session", stored.Version, err); err != nil {
		return nil, err
	}
	if started := session.data.Status == Active || session.data.Status == Finished; len(session.data.Seats) == 0 || started != (state != nil) {
		return nil, errors.New("a stored session is damaged")
	}
	if session.game, err = catalog.Version(session.data.Game, session.data.RulesVersion); err != nil {
		return nil, err
	}
	session.commitment = session.data.commitment()
	if state != nil {
		session.state = session.game.NewState()
		if err := checkFormat("position", stored.Version, json.Unmarshal(state, session.state)); err != nil {
			return nil, err
		}
	}
	return session, nil
}

// Encode returns the step, for a store. It holds every secret.
func (r RawStep) Encode() []byte {
	version := firstFormat
	if r.isMark {
		version = eventFormat
	}
	return mustJSON(storedStep{Version: version, storedFields: storedFieldsOf(r.step), ShownAs: r.shownAs, IsMark: r.isMark, checkpoint: r.before})
}

// DecodeStep reads what RawStep.Encode wrote.
func DecodeStep(data []byte) (RawStep, error) {
	var stored storedStep
	err := json.Unmarshal(data, &stored)
	if err = checkFormat("step", stored.Version, err); err != nil {
		return RawStep{}, err
	}
	return RawStep{step: stored.step(), shownAs: stored.ShownAs, before: stored.checkpoint, isMark: stored.IsMark}, nil
}

// EncodeSummary returns a summary, for a store.
func EncodeSummary(summary Summary) []byte {
	return mustJSON(storedSummary{Version: firstFormat, Summary: summary})
}

// DecodeSummary reads what EncodeSummary wrote.
func DecodeSummary(data []byte) (Summary, error) {
	var stored storedSummary
	err := json.Unmarshal(data, &stored)
	return stored.Summary, checkFormat("summary", stored.Version, err)
}

// checkFormat looks at the version first, since a newer format need not decode.
// It leaves out the decoder's own words, which could quote a secret.
func checkFormat(what string, version int, decodeErr error) error {
	switch {
	case version > newestFormat:
		return fmt.Errorf("%w: a %s has format %d, and this one reads up to %d", ErrNewerFormat, what, version, newestFormat)
	case decodeErr != nil || version < 1:
		return fmt.Errorf("a stored %s is damaged", what)
	}
	return nil
}

func cloneState(game Game, state State) State {
	if cloner, ok := state.(Cloner); ok {
		return cloner.Clone()
	}
	clone := game.NewState()
	if err := json.Unmarshal(mustJSON(state), clone); err != nil {
		panic(fmt.Sprintf("a position of %s does not decode from its own JSON", game.Info().ID))
	}
	return clone
}

// mustJSON is for values that can fail to encode only through a fault in the code.
func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("%T does not encode as JSON", value))
	}
	return data
}
