package sqlite

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/parlor/parlor/engine/arena"
)

var filler = make([]byte, 2048)

func move(id string, seq int) arena.Commit {
	return arena.Commit{SessionID: id, FirstSeq: seq, Steps: [][]byte{filler[:120]}, Snapshot: filler[:1024+seq%16]}
}

func wantSteps(t *testing.T, store *Store, id string, want int) {
	t.Helper()
	if steps, err := store.Steps(t.Context(), id, 0, 1000); err != nil || len(steps) != want {
		t.Fatalf("%s has %d steps (%v), want %d", id, len(steps), err, want)
	}
}

// stall keeps the writer busy until resume is called.
func stall(t *testing.T, store *Store) (resume func()) {
	stalled, resumed := make(chan struct{}), make(chan struct{})
	go func() {
		_ = store.write(t.Context(), func(*conn) error {
			close(stalled)
			<-resumed
			return nil
		})
	}()
	<-stalled
	return func() { close(resumed) }
}

func TestAFailedWriteIsUndoneAndSparesItsBatch(t *testing.T) {
	path := newPath(t)
	store := opened(t, path)
	runSQL(t, path, `CREATE TRIGGER fault BEFORE UPDATE ON sessions WHEN new.id = 'bad' BEGIN SELECT RAISE(FAIL, 'no'); END`)
	resume := stall(t, store)
	ids, errs := []string{"a", "bad", "a", "b"}, make([]error, 4)
	var group sync.WaitGroup
	for i, id := range ids {
		group.Go(func() { errs[i] = store.Append(t.Context(), move(id, 1)) })
		for len(store.writes) <= i {
			runtime.Gosched()
		}
	}
	resume()
	group.Wait()
	if errs[0] != nil || isAnswer(errs[1]) || !errors.Is(errs[2], arena.ErrConflict) || errs[3] != nil {
		t.Fatalf("got %v, want success, failure, conflict and success", errs)
	}
	var commits int
	must(t, store.db.QueryRow("SELECT count(*) FROM commits").Scan(&commits))
	if commits != 2 {
		t.Errorf("%d commits are stored, want 2", commits)
	}
	wantSteps(t, store, "a", 1)
	wantSteps(t, store, "b", 1)
}

func TestACallerWhoGivesUpIsReleasedAndItsWriteDropped(t *testing.T) {
	store := opened(t, newPath(t))
	resume := stall(t, store)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for len(store.writes) == 0 {
			runtime.Gosched()
		}
		cancel()
	}()
	if err := store.Append(ctx, move("a", 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	resume()
	must(t, store.Append(t.Context(), move("a", 1)))
}

func TestAClosedStoreFails(t *testing.T) {
	store := opened(t, newPath(t))
	must(t, store.Close())
	_, err := store.Load(t.Context(), "a", 0)
	if !errors.Is(err, errClosed) || !errors.Is(store.Append(t.Context(), move("a", 1)), errClosed) {
		t.Fatal("a closed store did not say so")
	}
}

func BenchmarkAppendFrom50Sessions(b *testing.B) {
	const sessions = 50
	store := opened(b, newPath(b))
	b.ReportAllocs()
	b.ResetTimer()
	var group sync.WaitGroup
	for i := range sessions {
		group.Go(func() {
			id := fmt.Sprint("session-", i)
			for seq := 1; (seq-1)*sessions+i < b.N; seq++ {
				if err := store.Append(b.Context(), move(id, seq)); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "appends/s")
}
