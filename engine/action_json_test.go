package engine_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
)

func TestAMoveSurvivesItsOwnJSON(t *testing.T) {
	want := engine.Move{
		Action: engine.Action{Name: "raise", Args: engine.Args{"amount": 8}},
		Turn:   new(3), Say: `"hi"`, To: 2, Note: "why", Fallback: true,
	}
	var got engine.Move
	data, err := json.Marshal(want)
	if err == nil {
		err = json.Unmarshal(data, &got)
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%s gave the error %v, and the difference %s", data, err, diff)
	}
}

func TestATimeIsWrittenInUTCWithThreeDecimals(t *testing.T) {
	for nanos, want := range map[int]string{0: `"2026-01-02T02:04:05.000Z"`, 70_999_999: `"2026-01-02T02:04:05.070Z"`} {
		if got, _ := json.Marshal(engine.Time{Time: time.Date(2026, 1, 2, 3, 4, 5, nanos, time.FixedZone("", 3600))}); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
