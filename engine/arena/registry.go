package arena

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/parlor/parlor/engine"
)

// Every value in the registry carries its format.
const (
	recordFormat = 1

	// packedFormat is that of the ratings' records, which are compressed if they are large.
	packedFormat   = 2
	smallestPacked = 1 << 10
)

// formatOf is the format in which a type is written, and the newest in which it is read.
func formatOf[T any]() int {
	if value, ok := any(*new(T)).(interface{ format() int }); ok {
		return value.format()
	}
	return recordFormat
}

type envelope[T any] struct {
	Format int    `json:"v"`
	Value  T      `json:"value"`
	Packed []byte `json:"packed,omitempty"` // The whole envelope, by DEFLATE, in place of the value.
}

func encodeRecord[T any](value T) ([]byte, error) {
	format := formatOf[T]()
	data, err := json.Marshal(envelope[T]{Format: format, Value: value})
	if err != nil || format < packedFormat || len(data) < smallestPacked {
		return data, err
	}
	var packed bytes.Buffer
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, _ = packer.Write(data) // A buffer takes all.
	_ = packer.Close()
	return json.Marshal(envelope[any]{Format: format, Packed: packed.Bytes()})
}

// packers are kept because each takes a megabyte.
var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, 2) // Only a bad level fails.
	return packer
}}

func (e *envelope[T]) decode(data []byte) error {
	if err := json.Unmarshal(data, e); err != nil || e.Packed == nil {
		return err
	}
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(e.Packed)))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, e)
}

// record is a registry's value as it was read, which is zero if there was none.
type record[T any] struct {
	key     Key
	value   T
	version int
}

func (r record[T]) exists() bool { return r.version > 0 }

func load[T any](ctx context.Context, b *backend, key Key) (record[T], error) {
	readCtx, cancel := reading(ctx)
	defer cancel()
	stored, err := b.store.Get(readCtx, key)
	if err != nil {
		return record[T]{}, b.unavailable(ctx, err)
	}
	return decodeRecord[T](ctx, b, key, stored)
}

func decodeRecord[T any](ctx context.Context, b *backend, key Key, stored Record) (record[T], error) {
	var opened envelope[T]
	if stored.Version > 0 {
		err := opened.decode(stored.Value)
		if opened.Format > formatOf[T]() {
			return record[T]{}, b.unreadable(ctx, key.Group, engine.ErrNewerFormat)
		}
		if err != nil || opened.Format < 1 {
			return record[T]{}, b.unreadable(ctx, key.Group, fmt.Errorf("a stored record of the group %s is damaged", key.Group))
		}
	}
	return record[T]{key: key, value: opened.Value, version: stored.Version}, nil
}

// replace stores a new value, or returns ErrConflict if the record has changed
// since it was read.
func (r record[T]) replace(ctx context.Context, b *backend, value T) error {
	data, err := encodeRecord(value)
	if err != nil {
		return err
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err = b.store.Put(ctx, r.key, data, r.version); err != nil && !errors.Is(err, ErrConflict) {
		return b.unavailable(ctx, err)
	}
	return err
}

// putOnce stores a record that never changes, unless it is there already.
func putOnce[T any](ctx context.Context, b *backend, key Key, value T) error {
	if err := (record[T]{key: key}).replace(ctx, b, value); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

func (b *backend) readGroup(ctx context.Context, name string) ([]Record, error) {
	readCtx, cancel := context.WithTimeout(ctx, 10*storeTimeout) // It may take many pages.
	defer cancel()
	records, err := b.store.Group(readCtx, name)
	if err != nil {
		return nil, b.unavailable(ctx, err)
	}
	return records, nil
}

// groupScanner is a store that can read a group a little at a time.
type groupScanner interface {
	ScanGroup(ctx context.Context, group string) iter.Seq2[Record, error]
}

// scanGroup visits a group's values, in any order. It suits one that is too large to hold.
func scanGroup[T any](ctx context.Context, b *backend, name string, visit func(T)) error {
	scanner, can := b.store.(groupScanner)
	if !can {
		values, err := loadGroup[T](ctx, b, name)
		for _, value := range values {
			visit(value)
		}
		return err
	}
	for stored, err := range scanner.ScanGroup(ctx, name) {
		if err != nil {
			return b.unavailable(ctx, err)
		}
		opened, err := decodeRecord[T](ctx, b, Key{Group: name}, stored)
		if err != nil {
			return err
		}
		visit(opened.value)
	}
	return nil
}

// loadGroup returns a group's values, in any order.
func loadGroup[T any](ctx context.Context, b *backend, name string) ([]T, error) {
	records, err := b.readGroup(ctx, name)
	values := make([]T, len(records))
	for i, stored := range records {
		opened, err := decodeRecord[T](ctx, b, Key{Group: name}, stored)
		if err != nil {
			return nil, err
		}
		values[i] = opened.value
	}
	return values, err
}
