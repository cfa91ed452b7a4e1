package sqlite

import (
	"context"
	"runtime"
	"slices"
)

// write is one caller's change, waiting for its batch.
type write struct {
	ctx    context.Context
	apply  func(*conn) error
	answer error
	done   chan error
}

// write has apply run inside a transaction, and returns once that is on the
// disk. Apply may run more than once. It must check its conditions before it
// changes anything, since ErrConflict and ErrNotFound undo nothing.
func (s *Store) write(ctx context.Context, apply func(*conn) error) error {
	w := &write{ctx: ctx, apply: apply, done: make(chan error, 1)}
	for queue := s.writes; ; queue = nil {
		select {
		case queue <- w:
		case err := <-w.done:
			return s.explain(err)
		case <-ctx.Done():
			return s.abandoned(ctx)
		case <-s.stopped:
			if len(w.done) == 0 {
				return s.explain(errClosed)
			}
		}
	}
}

// writeBatches commits all the waiting writes together, so that they share one fsync.
func (s *Store) writeBatches(writer *conn) {
	defer close(s.stopped)
	defer writer.release()
	batch := make([]*write, 0, maxBatch)
	for {
		select {
		case <-s.closing:
			return
		case first := <-s.writes:
			runtime.Gosched() // Callers that are about to write can then join this batch.
			batch = append(batch[:0], first)
			for len(batch) < maxBatch && len(s.writes) > 0 {
				batch = append(batch, <-s.writes)
			}
			commitBatch(writer, batch)
			clear(batch)
		}
	}
}

// commitBatch answers every write. One that fails may have done half its work,
// so the batch is undone and run again without it; that spares each write the
// cost of a savepoint. Even a conflict waits for the commit, because the write
// that caused it may be in this batch.
func commitBatch(writer *conn, batch []*write) {
	for len(batch) > 0 {
		culprit := -1
		err := writer.transact("BEGIN IMMEDIATE", func() error {
			for i, w := range batch {
				if w.answer = w.ctx.Err(); w.answer != nil {
					continue
				}
				if w.answer = w.apply(writer); !isAnswer(w.answer) {
					culprit = i
					return w.answer
				}
			}
			return nil
		})
		if culprit >= 0 {
			batch[culprit].done <- err
			batch = slices.Delete(batch, culprit, culprit+1)
			continue
		}
		for _, w := range batch {
			if err != nil {
				w.answer = err
			}
			w.done <- w.answer
		}
		return
	}
}
