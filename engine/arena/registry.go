package arena

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine"
)

// recordFormat is carried by every value in the registry.
const recordFormat = 1

type envelope[T any] struct {
	Format int `json:"v"`
	Value  T   `json:"value"`
}

// record is a registry's value as it was read, which is zero if there was none.
type record[T any] struct {
	key     Key
	value   T
	version int
}

func (r record[T]) exists() bool { return r.version > 0 }

func load[T any](ctx context.Context, a *Arena, key Key) (record[T], error) {
	readCtx, cancel := reading(ctx)
	defer cancel()
	stored, err := a.store.Get(readCtx, key)
	if err != nil {
		return record[T]{}, a.unavailable(ctx, err)
	}
	return decodeRecord[T](ctx, a, key, stored)
}

func decodeRecord[T any](ctx context.Context, a *Arena, key Key, stored Record) (record[T], error) {
	var opened envelope[T]
	if stored.Version > 0 {
		err := json.Unmarshal(stored.Value, &opened)
		if opened.Format > recordFormat {
			return record[T]{}, a.unreadable(ctx, key.Group, engine.ErrNewerFormat)
		}
		if err != nil || opened.Format < 1 {
			return record[T]{}, a.unreadable(ctx, key.Group, fmt.Errorf("a stored record of the group %s is damaged", key.Group))
		}
	}
	return record[T]{key: key, value: opened.Value, version: stored.Version}, nil
}

// replace stores a new value, or returns ErrConflict if the record has changed
// since it was read.
func (r record[T]) replace(ctx context.Context, a *Arena, value T) error {
	data, err := json.Marshal(envelope[T]{Format: recordFormat, Value: value})
	if err != nil {
		return err
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err = a.store.Put(ctx, r.key, data, r.version); err != nil && !errors.Is(err, ErrConflict) {
		return a.unavailable(ctx, err)
	}
	return err
}

// retry repeats an attempt for as long as it loses races. An attempt begins by
// reading, and so finishes whatever an earlier one, or a crash, left half done.
func (a *Arena) retry(ctx context.Context, attempt func() error) error {
	for began, conflicts := time.Now(), 1; ; conflicts++ {
		if err := attempt(); !errors.Is(err, ErrConflict) {
			return err
		}
		if err := a.backOff(ctx, began, conflicts); err != nil {
			return err
		}
	}
}
