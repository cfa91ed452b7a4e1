package main

import (
	"testing"
	"time"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func TestAReplayCountsEveryMoveAndMessageAsPlayAndTheRestAsWaiting(t *testing.T) {
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	if err != nil {
		t.Fatal(err)
	}
	binaries, err := lambdastack.Build(template)
	if err != nil {
		t.Fatal(err)
	}
	defer binaries.Remove()
	used, err := meterGame(t.Context(), lambdastack.Config{Template: template, Binaries: binaries}, time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	const commits, firstLooks = 1 + 48 + 29, 3
	if used.playing.requests != commits+firstLooks || used.playing.writes < commits || used.playing.schedules == 0 || used.storedBytes == 0 {
		t.Errorf("play was counted as %+v, with %d bytes stored", used.playing, used.storedBytes)
	}
	if used.waiting.reads == 0 || used.waiting.gbSeconds == 0 || used.waiting.writes > 0 {
		t.Errorf("waiting was counted as %+v", used.waiting)
	}
}
