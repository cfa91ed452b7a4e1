package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func TestWhatTheEnginePlaysVerifies(t *testing.T) {
	for _, game := range catalog.IDs() {
		kinds := map[string]bool{}
		for seed := range 30 {
			record := play(t, game, seed).Record
			if err := Verify(catalog, record); err != nil {
				t.Fatalf("%s, seed %d: %v", game, seed, err)
			}
			for _, step := range record.Steps {
				kinds[step.Kind] = true
			}
		}
		for _, kind := range []string{engine.KindJoin, engine.KindAway, engine.KindBack, engine.KindMessage} {
			if !kinds[kind] {
				t.Errorf("no game of %s had a %s step", game, kind)
			}
		}
	}
}

// eachValue calls visit with every plain value in some JSON, and a way to change it.
func eachValue(path string, value any, set func(any), visit func(path string, value any, set func(any))) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			eachValue(path+"."+name, inner, func(v any) { value[name] = v }, visit)
		}
	case []any:
		for i, inner := range value {
			eachValue(fmt.Sprintf("%s[%d]", path, i), inner, func(v any) { value[i] = v }, visit)
		}
	default:
		visit(path, value, set)
	}
}

func altered(value any) any {
	switch value := value.(type) {
	case float64:
		return value + 1
	case string:
		return value + "x"
	case bool:
		return !value
	}
	return 1
}

// unprovable matches what no seed vouches for. `parlor verify --help` lists the same.
var unprovable = regexp.MustCompile(`^\.session\.(id|created_at|ended_at|deadline|default_action|listed|seeded|rated|reveal_seed|turn_seconds|text|you|recent_messages.*|seats\[\d\]\.(name|bot|registered))$|^\.steps\[\d+\](\.asides\[\d+\])?\.(at|note|fallback|text|to)$`)

func TestAlteringAnyValueThatPlayDecidesFails(t *testing.T) {
	for _, game := range catalog.IDs() {
		original := play(t, game, 1).Record
		tree, caught := asDecodedJSON(original), 0
		eachValue("", tree, nil, func(path string, value any, set func(any)) {
			if unprovable.MatchString(path) {
				return
			}
			set(altered(value))
			defer set(value)
			record := recode(t, tree)
			err := Verify(catalog, record)
			var index int
			_, notStep := fmt.Sscanf(path, ".steps[%d]", &index)
			field := path[strings.LastIndex(path, ".")+1:]
			switch step := record.Steps[index]; {
			case err == nil && notStep == nil && mayLeaveNoTrace(step, field):
			case err == nil && path == ".session.options.hands" && endedEarly(original):
			case err == nil && path == ".session.options.days":
			case err == nil && field == "seat" && strings.Contains(path, "asides") && len(step.Asides[0].Audience) > 1:
			case err == nil:
				t.Errorf("%s: altering %s from %v went unseen", game, path, value)
			case notStep == nil && step.Kind != engine.KindMove && field != "seat" && !strings.Contains(err.Error(), fmt.Sprintf("at step %d", index+1)):
				t.Errorf("%s: altering %s was blamed elsewhere: %v", game, path, err)
			default:
				caught++
			}
		})
		if caught < 300 {
			t.Errorf("%s: only %d alterations were tried", game, caught)
		}
	}
}

// mayLeaveNoTrace is true of the changes that can give another possible game.
func mayLeaveNoTrace(step engine.Step, field string) bool {
	return step.Kind == engine.KindMessage && field == "seat" ||
		step.Kind == engine.KindMove && (field == "die" && step.Action.Name == "reroll" || field == "player" && step.Action.Name == "target" ||
			slices.Contains([]string{"amount", "count", "face", "timeout"}, field))
}

func endedEarly(record *client.Record) bool {
	return slices.ContainsFunc(record.Session.Seats, func(s engine.Seat) bool { return *s.Score == 0 })
}

func renumber(record *client.Record) {
	for i := range record.Steps {
		record.Steps[i].Seq = i + 1
	}
	record.Session.Seq = len(record.Steps)
}

func TestDroppingOrRepeatingAStepFailsEvenWhenTheRestAreRenumbered(t *testing.T) {
	for _, game := range catalog.IDs() {
		original := play(t, game, 2).Record
		for i, step := range original.Steps {
			dropped := &client.Record{Session: new(*original.Session), Steps: slices.Delete(slices.Clone(original.Steps), i, i+1)}
			repeated := &client.Record{Session: new(*original.Session), Steps: slices.Insert(slices.Clone(original.Steps), i, step)}
			for _, record := range []*client.Record{dropped, repeated} {
				if err := Verify(catalog, record); !errors.Is(err, ErrDiffers) {
					t.Errorf("%s, step %d: %v", game, step.Seq, err)
				}
				renumber(record)
				if err := Verify(catalog, record); !errors.Is(err, ErrDiffers) && step.Kind != engine.KindMessage && step.Kind != engine.KindJoin {
					t.Errorf("%s, %s step %d, renumbered: %v", game, step.Kind, step.Seq, err)
				}
			}
		}
	}
}

func firstStep(record *client.Record, fits func(engine.Step) bool) *engine.Step {
	return &record.Steps[slices.IndexFunc(record.Steps, fits)]
}

func TestTheFirstDifferenceIsNamed(t *testing.T) {
	type R = *client.Record
	isMove := func(s engine.Step) bool { return s.Kind == engine.KindMove }
	isHand := func(s engine.Step) bool { return s.Kind == "hand" }
	replace := func(r R, pattern, with string) {
		step := firstStep(r, isHand)
		step.Facts = regexp.MustCompile(pattern).ReplaceAll(step.Facts, []byte(with))
	}
	for want, alter := range map[string]func(R){
		`^differs at seat 2: score is 999, expected \d+$`:                      func(r R) { *r.Session.Seats[1].Score = 999 },
		`^differs at seat 1: rank is null, expected \d$`:                       func(r R) { r.Session.Seats[0].Rank = nil },
		`^differs at session: commitment is "\w+", but the seed's`:             func(r R) { *r.Session.Seed = "other" },
		`^differs at session: seeded is false`:                                 func(r R) { r.Session.Seeded = false },
		`^differs at session: state is null`:                                   func(r R) { r.Session.State = nil },
		`^differs at session: its settings are not possible.*"hands"`:          func(r R) { r.Session.Options["hands"] = 1e9 },
		`^differs at step 1 \("created"\): its content is {}`:                  func(r R) { r.Steps[0].Facts = nil },
		`^differs at step 5 \("move"\): action is {"action":"call"}, expected`: func(r R) { firstStep(r, isMove).Action.Name = "call" },
		`^differs at step 5 \("move"\): action is null`:                        func(r R) { firstStep(r, isMove).Action = nil },
		`^differs at step 5 \("move"\): seat is 4, expected one of \[2\]$`:     func(r R) { firstStep(r, isMove).Seat = 4 },
		`\("hand"\): pots\[0\].amount is 999, expected \d+$`:                   func(r R) { replace(r, `"amount":\d+`, `"amount":999`) },
		`\("hand"\): shown\[0\].dice\[0\] is 7, expected \d$`:                  func(r R) { replace(r, `"dice":\[\d`, `"dice":[7`) },
		`\("hand"\): chips is missing`:                                         func(r R) { replace(r, `"chips"`, `"crisps"`) },
		`\("move"\): the timeout's action.action is "fold", expected "check"`: func(r R) {
			firstStep(r, func(s engine.Step) bool { return s.Timeout && s.Action.Name == "check" }).Action.Name = "fold"
		},
		`^cannot be checked: the seed is withheld$`:                func(r R) { r.Session.Seed = nil },
		`^cannot be checked: the game is not finished.*"active"$`:  func(r R) { r.Session.Status = engine.Active },
		`^cannot be checked: .* no game "\\u001b�"$`:               func(r R) { r.Session.Game = "\x1b\u009b" },
		`^cannot be checked: .* lacks version 99 of the rules of `: func(r R) { r.Session.RulesVersion = 99 },
		`^cannot be checked: it has no "session"$`:                 func(r R) { r.Session = nil },
	} {
		record := play(t, "lucky-hand", 1).Record
		alter(record)
		err := Verify(catalog, record)
		if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) || errors.Is(err, ErrDiffers) == strings.Contains(want, "cannot be") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAForgedAsideOrAForbiddenMessageIsNamed(t *testing.T) {
	type R = *client.Record
	holding := func(r R, kind string) *engine.Step {
		return firstStep(r, func(s engine.Step) bool { return len(s.Asides) > 0 && s.Asides[len(s.Asides)-1].Kind == kind })
	}
	for want, alter := range map[string]func(R){
		`\("start"\): it has 0 asides of the game's, expected 2$`: func(r R) { holding(r, "pack").Asides = nil },
		`\("move"\), aside \d: audience is \[1,2,3\], expected`:   func(r R) { holding(r, "message").Asides[0].Audience = []int{1, 2, 3} },
		`\("move"\), aside \d: there can be no such message`:      func(r R) { holding(r, "message").Asides[0].Audience = nil },
		`\("dawn"\), aside 1: there can be no such message`: func(r R) {
			dawn := firstStep(r, func(s engine.Step) bool { return s.Kind == "dawn" })
			dawn.Asides = []engine.Step{{Seq: dawn.Seq, Kind: engine.KindMessage, Seat: 1, Audience: []int{1}}}
		},
		`\("message"\): seat \d may not talk here$`: func(r R) {
			var dawn struct{ Killed int }
			night := firstStep(r, func(s engine.Step) bool {
				return s.Kind == "dawn" && json.Unmarshal(s.Facts, &dawn) == nil && dawn.Killed > 0
			})
			line := firstStep(r, func(s engine.Step) bool { return s.Seq > night.Seq && s.Kind == engine.KindMessage })
			line.Seat, line.To = dawn.Killed, 0
		},
		`^differs at seat 1: team is "cats"`: func(r R) { r.Session.Seats[0].Team = "cats" },
	} {
		record := play(t, "werewolf", 2).Record
		alter(record)
		if err := Verify(catalog, record); !errors.Is(err, ErrDiffers) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnExportThatDroppedTheSeatsTeamsStillVerifies(t *testing.T) {
	record := play(t, "werewolf", 2).Record
	for i := range record.Session.Seats {
		record.Session.Seats[i].Team = ""
	}
	must(t, Verify(catalog, record))
}

func TestOtherReleasesWordsBotsAndFieldsDoNotMatter(t *testing.T) {
	record := play(t, "lucky-hand", 2).Record
	record.Session.Text, record.Session.Seats[2].Bot = "Other words.", "retired"
	text := string(encode(t, record))
	newer := strings.NewReplacer(`"seq":`, `"new":[1],"seq":`, `"winners":`, `"new":1,"winners":`).Replace(text)
	if err := Verify(catalog, recode(t, json.RawMessage(newer))); err != nil || newer == text {
		t.Errorf("a newer record: %v", err)
	}
}

func TestARecordWithoutWhatShouldBeCheckedFails(t *testing.T) {
	text := string(encode(t, play(t, "lucky-hand", 2).Record))
	for _, field := range []string{"pots", "shown", "players", "winners"} {
		_, faults := verifyAll(strings.ReplaceAll(text, `"`+field+`":`, `"other":`))
		if !strings.Contains(faults, field+" is missing") {
			t.Errorf("with no %s, the faults are %q", field, faults)
		}
	}
}

func TestATrueValueInAnotherLetterCaseDoesNotCoverAForgedOne(t *testing.T) {
	text := string(encode(t, play(t, "lucky-hand", 2).Record))
	for field, forged := range map[string]string{"score": "999", "seed": `"forged"`, "steps": "[]", "seq": "999", "pots": "[]"} {
		both := strings.ReplaceAll(text, `"`+field+`":`, fmt.Sprintf(`%q:%s,%q:`, field, forged, strings.ToUpper(field)))
		if passed, _ := verifyAll(both); passed != 0 {
			t.Errorf("a forged %s passed", field)
		}
	}
}
