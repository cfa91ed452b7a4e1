package arena

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/parlor/parlor/engine"
)

// derived is something worked out from a session's steps, and stored in the
// registry so that the next request need not read them all again.
type derived struct{ JSON json.RawMessage }

func (derived) format() int { return packedFormat }

// derivedKey names the viewer, so that no other can load what was made from its view.
func (h *History) derivedKey(name string) Key {
	return Key{Group: "derived/" + h.View.ID, Name: fmt.Sprintf("%d/%s", h.visit.seat, name)}
}

// LoadDerived reads into value what StoreDerived stored under a name, for this session
// and viewer. It reports false if nothing readable is there, and fails only with Unavailable.
func (h *History) LoadDerived(ctx context.Context, name string, value any) (bool, error) {
	stored, err := load[derived](ctx, h.visit.backend, h.derivedKey(name))
	if hasCode(err, engine.Unavailable) {
		return false, err
	}
	h.versions[stored.key] = stored.version
	decoder := json.NewDecoder(bytes.NewReader(stored.value.JSON))
	decoder.DisallowUnknownFields() // A value whose fields have since been renamed must be made again.
	return decoder.Decode(value) == nil, nil
}

// StoreDerived stores, as JSON, a value that the caller could work out again. It replaces only what
// LoadDerived last read. It stores nothing if the value is too large or the store fails.
func (h *History) StoreDerived(ctx context.Context, name string, value any) {
	if h.hasPutFailed {
		return
	}
	data, err := json.Marshal(value)
	if err == nil {
		data, err = encodeRecord(derived{data})
	}
	if err != nil || len(data) >= MaxCommitBytes {
		return
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	key := h.derivedKey(name)
	err = h.visit.store.Put(ctx, key, data, h.versions[key])
	h.hasPutFailed = err != nil && !errors.Is(err, ErrConflict)
}
