package sqlite

import (
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) arena.Store { return opened(t, newPath(t)) })
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

func opened(t testing.TB, path string) *Store {
	t.Helper()
	store, err := Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return store
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
