package engine_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

func TestASessionKeepsABoundedListOfRemovals(t *testing.T) {
	now := time.Unix(1e9, 0)
	spec := engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}, Options: map[string]int{"hands": 200, "chips": 1000}}
	session, _, err := engine.Create(games.All()[0], spec, engine.Origin{}, now)
	var last []engine.RawStep
	removed := -1
	for ; err == nil; removed++ {
		view := session.View(session.View(engine.Spectator).ToAct[0])
		played, steps, actErr := session.Act(*view.You, engine.Move{Action: view.DefaultAction.Action, Note: "Hm."}, view.Turn, now)
		if actErr != nil {
			t.Fatal(actErr)
		}
		var next *engine.Session
		if next, _, err = played.RemoveWords(steps[0].Seq(), 0, steps[:1]); err == nil {
			session, last = next, steps[:1]
		}
	}
	if removed != 200 || !strings.Contains(err.Error(), "Take the whole record down") {
		t.Fatalf("after %d removals: %v", removed, err)
	}
	if _, marks, err := session.RemoveWords(last[0].Seq(), 0, last); err != nil || marks != nil {
		t.Errorf("a repeat at the limit gave %d entries and %v", len(marks), err)
	}
	if stored := session.Encode(); len(stored) > 5000 || !bytes.HasPrefix(stored, []byte(`{"v":3,`)) {
		t.Errorf("the snapshot must be small, and refused by code that would show the words: %s", stored)
	}
}

func TestAGamesOwnStepMayHaveAFactNamedRemoved(t *testing.T) {
	for _, fact := range []string{`{"removed":3}`, `{"removed":true}`} {
		var step engine.Step
		if err := json.Unmarshal([]byte(`{"kind":"take",`+fact[1:]), &step); err != nil || step.Removed || string(step.Facts) != fact {
			t.Errorf("%s was read as %+v: %v", fact, step, err)
		}
	}
}

func TestANameThatAnEarlierReleaseAllowedKeepsItsSeat(t *testing.T) {
	now := time.Unix(1e9, 0)
	session, _, err := engine.Create(games.All()[0], engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}}, engine.Origin{TokenHashes: map[int]string{1: "hash"}}, now)
	if err == nil {
		session, err = engine.DecodeSession(games.All(), bytes.ReplaceAll(session.Encode(), []byte("Ada"), []byte("\u2800")))
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, steps, err := session.Join(engine.Joiner{Name: "\u2800", TokenHash: "hash"}, now); err != nil || steps != nil {
		t.Errorf("joining again gave %d steps and %v", len(steps), err)
	}
	if session, _, err = session.Join(engine.Joiner{Name: "Bo", TokenHash: "other"}, now); err != nil || session.Status() != engine.Active {
		t.Errorf("the game did not start: %v", err)
	}
}
