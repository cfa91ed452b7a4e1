package engine_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// wantSettled holds that what was read and written once then reads and writes the same.
func wantSettled(t *testing.T, data []byte, rewrite func([]byte) ([]byte, error)) error {
	t.Helper()
	first, err := rewrite(data)
	if err != nil {
		return err
	}
	if second, err := rewrite(first); err != nil || !bytes.Equal(first, second) {
		t.Fatalf("%s became %s, and then %s, %v", data, first, second, err)
	}
	return nil
}

func throughJSON[T any](data []byte) ([]byte, error) {
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func FuzzActionsAndChoicesSurviveJSON(f *testing.F) {
	for _, text := range []string{`{"action":"reroll","die":2}`, `{"action":"bet","amount":2,"min":2,"max":9,"turn":4}`, `{"action":"x","die":1.5}`, `null`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if wantSettled(t, data, throughJSON[engine.Action]) == nil && wantSettled(t, data, throughJSON[engine.Choice]) != nil {
			t.Fatalf("%s is an action, but not a choice", data)
		}
	})
}

func FuzzAStepSurvivesJSON(f *testing.F) {
	f.Add([]byte(`{"seq":3,"at":"2026-01-01T00:00:00.000Z","kind":"move","seat":2,"action":{"action":"check"},"timeout":false,"note":"<"}`))
	f.Add([]byte(`{"seq":4,"kind":"hand","pots":[{"chips":2}],"hand":1}`))
	f.Add([]byte(`{"SEQ":5,"seq":1}`))
	f.Fuzz(func(t *testing.T, data []byte) { _ = wantSettled(t, data, throughJSON[engine.Step]) })
}

func FuzzStoredDataIsReadWholeOrRefusedWithoutQuotingIt(f *testing.F) {
	const seed = "the-hidden-seed"
	for _, game := range games.All() {
		spec := engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}}}
		for len(spec.Seats) < game.Info().TableSize() {
			spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: game.Info().Regular})
		}
		session, steps, err := engine.Create(game, spec, engine.Origin{ID: "id", Seed: seed}, time.Unix(1e9, 0))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(session.Encode())
		f.Add(engine.EncodeSummary(session.Summary()))
		for _, step := range steps {
			f.Add(step.Encode())
		}
	}
	f.Add([]byte(`{"v":4,"seq":"` + seed + `"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var header struct{ V int }
		_ = json.Unmarshal(data, &header)
		for _, rewrite := range []func([]byte) ([]byte, error){
			rewriting(func(data []byte) (*engine.Session, error) { return engine.DecodeSession(games.All(), data) }, (*engine.Session).Encode),
			rewriting(engine.DecodeStep, engine.RawStep.Encode),
			rewriting(engine.DecodeSummary, engine.EncodeSummary),
		} {
			err := wantSettled(t, data, rewrite)
			if header.V > 3 && !errors.Is(err, engine.ErrNewerFormat) || header.V < 1 && err == nil || strings.Contains(fmt.Sprint(err), seed) {
				t.Fatalf("format %d gives %v", header.V, err)
			}
		}
	})
}

func TestASnapshotWithoutItsSeatsOrPositionIsDamaged(t *testing.T) {
	session, _, err := engine.Create(games.All()[0], engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}}, engine.Origin{}, time.Unix(1e9, 0))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{`"seats"`, `"state"`, `"status"`} {
		_, err := engine.DecodeSession(games.All(), bytes.Replace(session.Encode(), []byte(part), []byte(`"lost"`), 1))
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("without %s it gives %v", part, err)
		}
	}
}

func rewriting[T any](decode func([]byte) (T, error), encode func(T) []byte) func([]byte) ([]byte, error) {
	return func(data []byte) ([]byte, error) {
		value, err := decode(data)
		if err != nil {
			return nil, err
		}
		return encode(value), nil
	}
}

func FuzzOnlyARollsOwnLabelFixesIt(f *testing.F) {
	for _, label := range []string{"h1/s1/d1", "h9/s2/d3", "h1/s2/reroll", "h10/s1/d1", "h01/s1/d1", "h+1/s1/d1", "h1/s3/d1", "h1/s1/d4", "h1/s1/d1/", "open/r1/s2", ""} {
		f.Add(label)
	}
	rolls := map[string]*regexp.Regexp{
		"lucky-hand": regexp.MustCompile(`^h[1-9]/s[12]/(d[1-3]|reroll)$`),
		"d12-poker":  regexp.MustCompile(`^(h[1-9]/s[12]/d[1-3]|open/r[1-9][0-9]*/s[12])$`),
	}
	hugeNumber := regexp.MustCompile(`[0-9]{10}`)
	f.Fuzz(func(t *testing.T, label string) {
		for id, roll := range rolls {
			game := engine.Catalog(games.All()).Newest(id)
			spec := engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}, Options: map[string]int{"hands": 9}, Dice: map[string]int{label: 1}}
			_, _, err := engine.Create(game, spec, engine.Origin{}, time.Unix(1e9, 0))
			_, refused := errors.AsType[*engine.Error](err)
			if refused != (err != nil) || refused == roll.MatchString(label) && !hugeNumber.MatchString(label) {
				t.Fatalf("%s, %q: %v", id, label, err)
			}
		}
	})
}
