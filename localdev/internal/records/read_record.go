package records

import (
	"errors"
	"fmt"
	"io"
	"slices"

	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/bounded"
)

// No rule limits a game's length, so these only stop an input that never ends.
const (
	// MaxBytes is the most that one record may take in a file.
	MaxBytes = 1 << 30

	maxSteps     = 1_000_000
	maxPartBytes = 16 << 20 // For one step, or for what stands before or after the steps.
)

var errTooLarge = fmt.Errorf("it is too large, so reading stopped there: the limits are %d steps, %d MiB in all, and %d MiB for the session or one step",
	maxSteps, MaxBytes>>20, maxPartBytes>>20)

// limitedReader returns errTooLarge once it has read as many bytes as are allowed. The
// allowance can be raised as reading goes on.
type limitedReader struct {
	io.Reader
	read, allowed int64
}

func (r *limitedReader) Read(into []byte) (int, error) {
	if r.read >= r.allowed {
		return 0, errTooLarge
	}
	n, err := r.Reader.Read(into[:min(int64(len(into)), r.allowed-r.read)])
	r.read += int64(n)
	return n, err
}

// recordReader decodes one record a step at a time, so that memory is spent only on
// what has proved to be a step. Its methods' errors are those that end the reading.
type recordReader struct {
	decoder          *jsontext.Decoder
	input            *limitedReader
	start, partBytes int64
	skipsSteps       bool

	record  client.Record
	invalid error // Once there is one, the rest of the record is passed over.
}

func (r *recordReader) result() (*client.Record, error) {
	switch {
	case r.invalid != nil:
		return nil, r.invalid
	case r.record.Session == nil && r.record.Steps == nil:
		return nil, ErrNotARecord
	}
	return &r.record, nil
}

// allowAPart lets the input be read for one more part, within the limit on a whole record.
func (r *recordReader) allowAPart() {
	r.input.allowed = min(r.decoder.InputOffset()+r.partBytes, r.start+MaxBytes)
}

func (r *recordReader) read() error {
	r.allowAPart()
	for r.isAtOuterBracket() {
		if _, err := r.decoder.ReadToken(); err != nil {
			return err
		}
	}
	if r.decoder.PeekKind() != '{' {
		return r.decoder.SkipValue()
	}
	return r.each('}', r.readField)
}

// isAtOuterBracket reports whether the next token opens or closes an array of records.
func (r *recordReader) isAtOuterBracket() bool {
	kind, depth := r.decoder.PeekKind(), r.decoder.StackDepth()
	return (kind == '[' && depth == 0) || (kind == ']' && depth == 1)
}

// each steps into an object or an array, and calls readOne until its end.
func (r *recordReader) each(end jsontext.Kind, readOne func() error) error {
	_, err := r.decoder.ReadToken()
	for err == nil && r.decoder.PeekKind() != end {
		err = readOne()
	}
	if err == nil {
		_, err = r.decoder.ReadToken()
	}
	return err
}

func (r *recordReader) readField() error {
	token, err := r.decoder.ReadToken()
	if err != nil {
		return err
	}
	switch name := token.String(); {
	case name == "session":
		return r.decode(&r.record.Session, name)
	case name == "played_by":
		return r.decode(&r.record.PlayedBy, name)
	case name != "steps":
		return r.decoder.SkipValue()
	case r.decoder.PeekKind() != '[':
		return r.decode(&r.record.Steps, name)
	}
	r.record.Steps = []engine.Step{}
	return r.each(']', r.readStep)
}

func (r *recordReader) readStep() error {
	if r.invalid != nil {
		return r.decoder.SkipValue()
	}
	if r.skipsSteps {
		r.allowAPart()
		return r.decoder.SkipValue()
	}
	if len(r.record.Steps) == maxSteps {
		return errTooLarge
	}
	var step engine.Step
	place := fmt.Sprintf("steps[%d]", len(r.record.Steps))
	if err := r.decode(&step, place); err != nil || r.invalid != nil {
		return err
	}
	if isIncomplete(step) {
		r.invalid = fmt.Errorf(`%s: every step and aside has a "seq", an "at" and a "kind"`, place)
	}
	r.record.Steps = append(r.record.Steps, step)
	r.allowAPart()
	return nil
}

func isIncomplete(step engine.Step) bool {
	return step.Seq == 0 || step.At.IsZero() || step.Kind == "" || slices.ContainsFunc(step.Asides, isIncomplete)
}

func (r *recordReader) decode(into any, place string) error {
	value, err := r.decoder.ReadValue()
	if err != nil || r.invalid != nil {
		return err
	}
	invalid := bounded.CheckJSON(value)
	if invalid == nil {
		// encoding/json would check a "Score" in place of the "score" that other readers see.
		invalid = strictjson.Unmarshal(value, into)
	}
	if invalid != nil {
		r.invalid = errors.New(place + ": " + printable(invalid.Error()))
	}
	return nil
}
