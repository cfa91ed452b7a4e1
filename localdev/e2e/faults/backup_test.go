//go:build linux

package faults

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func backUp(t *testing.T, path string) (copied []byte) {
	t.Helper()
	target := filepath.Join(t.TempDir(), "it's a copy?.db")
	if out, err := command("backup", "--store", "sqlite:"+path, target).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the copy is missing or not private: %v, %v", info, err)
	}
	wantFiles(t, filepath.Dir(target), filepath.Base(target))
	copied, err := os.ReadFile(target)
	check(t, err)
	return copied
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	if !slices.EqualFunc(entries, want, func(entry os.DirEntry, name string) bool { return entry.Name() == name }) {
		t.Fatalf("the folder holds %v, want %q", entries, want)
	}
}

func TestABackupTakenUnderLoadIsRestoredAndItsGamesPlayOn(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server := serveFile(t, path)
	playing := startLoad(t, 8, server.client(0))
	var before map[*game][]string
	var copied []byte
	for range times(2, 40) {
		playing.await(times(80, 400))
		before = map[*game][]string{}
		for _, g := range playing.begun() {
			before[g] = g.words()
		}
		copied = backUp(t, path)
	}
	playing.await(40)
	wantWhole(t, server.client(0), playing.stop()...)

	server.stop(os.Kill)
	check(t, os.WriteFile(path, copied, 0o600))
	wantFailure(t, path+"-wal is left from another database", server.args...)
	check(t, os.Remove(path+"-wal"))
	check(t, os.Remove(path+"-shm"))
	server.start()
	for g, want := range before {
		if stored := g.finish(t, server.client(0)); !slices.Equal(stored[:min(len(want), len(stored))], want) {
			t.Fatalf("%s holds\n%q\nbut before the backup the server acknowledged\n%q", g.ID, stored, want)
		}
	}
}

func TestABackupOfAKilledServerHoldsWhatWasOnlyInItsLog(t *testing.T) {
	t.Parallel()
	path, restored := newFile(t), newFile(t)
	server := serveFile(t, path)
	g := newGame(t, server.client(0))
	check(t, g.turn(t.Context(), server.client(0)))
	server.stop(os.Kill)
	check(t, os.WriteFile(restored, backUp(t, path), 0o600))
	wantWhole(t, serveFile(t, restored).client(0), g)
}

func TestABackupThatCannotBeMadeSaysWhyAndLeavesNothing(t *testing.T) {
	t.Parallel()
	path, damaged, askew, dir := newFile(t), newFile(t), newFile(t), t.TempDir()
	_, g, sound := closedFile(t, path)
	target, taken := filepath.Join(dir, "copy.db"), filepath.Join(dir, "taken.db")
	check(t, os.WriteFile(taken, []byte("mine"), 0o600))
	check(t, os.WriteFile(damaged, scribbled(sound, pageSize), 0o600))
	// With one id changed every page is well formed, and only the check finds that an index disagrees.
	check(t, os.WriteFile(askew, bytes.Replace(sound, []byte(g.ID), bytes.Repeat([]byte("x"), len(g.ID)), 1), 0o600))
	for _, test := range []struct{ store, target, reason string }{
		{"sqlite:" + path, taken, "already exists"},
		{"sqlite:" + path, path, "already exists"},
		{"sqlite:" + path, path + "-journal", "choose another"},
		{"sqlite:" + path, filepath.Join(dir, "missing", "copy.db"), "does not exist"},
		{"sqlite:" + path, "", "one name"},
		{"sqlite:" + filepath.Join(dir, "missing.db"), target, "no such file"},
		{"sqlite:" + taken, target, "not a SQLite database"},
		{"sqlite:" + damaged, target, "damaged"},
		{"sqlite:" + askew, target, "the copy is damaged"},
		{"memory", target, "needs --store sqlite:FILE"},
	} {
		wantFailure(t, test.reason, "backup", "--store", test.store, test.target)
		wantFiles(t, dir, "taken.db")
	}
	if kept, err := os.ReadFile(taken); err != nil || string(kept) != "mine" {
		t.Fatalf("the file in the way now holds %q (%v)", kept, err)
	}
}
