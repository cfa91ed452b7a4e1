//go:build linux

package main

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEachPartMeasuresWhatItSays(t *testing.T) {
	s, err := build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}

	t.Run("a long game", func(t *testing.T) {
		r, err := longGame{games: 2, early: 20, late: 56, window: movesPerHand}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		for i, middle := range []int{21, 57} {
			age := r.ages[i]
			wantCount(t, "the moves timed", len(age.millis), 2*movesPerHand)
			wantCount(t, "the middle move", int(age.number.median()), middle)
			if least := int(min(slices.Min(age.reply), slices.Min(age.steps), slices.Min(age.snapshot))); least < len(remark) {
				t.Errorf("%d bytes cannot hold a move's chat", least)
			}
		}
		wantCount(t, "the rows", len(r.report().rows), 4)
	})

	t.Run("a crowd", func(t *testing.T) {
		r, err := crowd{watched: 5, unwatched: 2, spread: 1, idle: 100 * time.Millisecond}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the timeouts at watched tables", len(r.watchedStep), 5)
		wantCount(t, "the timeouts heard", len(r.heard), 5)
		wantCount(t, "the timeouts at unwatched tables", len(r.unwatchedStep), 2)
		wantCount(t, "the rows", len(r.report().rows), 7)
	})

	t.Run("sockets", func(t *testing.T) {
		r, err := audience{sockets: 7, idle: 10 * time.Millisecond}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the sockets told", r.told, 7)
		if r.idleMB == 0 || r.peakMB == 0 {
			t.Errorf("no memory was measured: %+v", r)
		}
	})

	t.Run("a handover", func(t *testing.T) {
		r, err := handover{hands: 1, gap: time.Millisecond}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the handovers by push", len(r.push.handovers), movesPerHand-1)
		wantCount(t, "the handovers by ?wait", len(r.wait.handovers), movesPerHand-1)
		wantCount(t, "the waits by push", int(r.push.waits.Load()), 0)
		if waits := r.wait.waits.Load(); waits < movesPerHand {
			t.Errorf("the table without push made only %d waits", waits)
		}
	})

	t.Run("a small quota", func(t *testing.T) {
		r, err := quota{games: 2, hands: 1, limit: 10, pace: time.Millisecond}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the games that broke off", len(r.brokenOff), 0)
		wantCount(t, "the moves", r.played+r.timeouts, 2*movesPerHand)
		if r.Peak < 1 || r.Peak > 10 || r.meanConcurrency == 0 || len(r.handovers) == 0 {
			t.Errorf("got %+v", r)
		}
	})

	t.Run("a burst of rated games", func(t *testing.T) {
		r, err := burst{agents: 12, games: 120, ending: 3, usual: time.Millisecond}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the players, with the anchor", r.players, 13)
		if len(r.quiet) == 0 || len(r.busy) == 0 || r.shown == 0 || r.after.PeakMB == 0 {
			t.Errorf("got %+v", r)
		}
		wantCount(t, "the rows", len(r.report().rows), 6)
	})

	t.Run("a large store", func(t *testing.T) {
		r, err := history{small: 40, large: 100, open: 2, samples: 3, starts: 1}.measure(s)
		if err != nil {
			t.Fatal(err)
		}
		for i, games := range []int{40, 100} {
			a := r.stores[i]
			wantCount(t, "the games listed", a.listed, games)
			wantCount(t, "the moves played", a.tables[0].Moves+a.tables[1].Moves, 3)
			wantCount(t, "the pages timed", len(a.firstPage)+len(a.deepPage)+len(a.filtered), 9)
		}
		wantCount(t, "the rows", len(r.report().rows), 9)
	})
}

func TestAFigurePastItsTargetIsMissed(t *testing.T) {
	for verdict, rows := range map[string][]row{
		"met":    {sameAs("cost", "%.0f", sample{4}, sample{1, 5, 99}, sameCost), lateness("step", sample{0, 250})},
		"MISSED": {sameAs("cost", "%.0f", sample{4}, sample{6}, sameCost), lateness("step", sample{1, 1, 251}), lateness("early", sample{-1})},
	} {
		var text strings.Builder
		if err := (report{rows: rows}).write(&text); err != nil {
			t.Fatal(err)
		}
		wantCount(t, "the rows marked "+verdict, strings.Count(text.String(), verdict), len(rows))
	}
}

func wantCount(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %d, want %d", what, got, want)
	}
}
