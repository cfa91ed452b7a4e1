package records

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/infra/standin"
)

var dicePokers = []string{"lucky-hand", "d12-poker"}

type row map[string]string

func (r row) number(name string) int {
	n, _ := strconv.Atoi(r[name])
	return n
}

func csvOf(t *testing.T, record *client.Record) (data []byte, gap error) {
	t.Helper()
	var out bytes.Buffer
	must(t, WriteCSVHeader(&out))
	gap, err := WriteCSVRows(&out, catalog, record)
	must(t, err)
	return out.Bytes(), gap
}

func rowsOf(t *testing.T, record *client.Record) (rows []row, gap error) {
	t.Helper()
	data, gap := csvOf(t, record)
	text, marked := bytes.CutPrefix(data, []byte("\ufeff"))
	lines, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || !marked || len(lines) != record.Session.Moves+1 {
		t.Fatalf("%d lines for %d moves, byte-order mark %v, error %v", len(lines), record.Session.Moves, marked, err)
	}
	for _, line := range lines[1:] {
		r := row{}
		for i, name := range lines[0] {
			r[name] = line[i]
		}
		rows = append(rows, r)
	}
	return rows, gap
}

func TestARowHoldsWhatItsPlayerSawAndDid(t *testing.T) {
	type state struct {
		Hand, Pot, Button int
		Phase             string
		ToCall            int `json:"to_call"`
		Players           []struct {
			Chips int
			Dice  []int
		}
	}
	for _, game := range dicePokers {
		for seed := range 5 {
			p := play(t, game, seed)
			rows, gap := rowsOf(t, p.Record)
			must(t, gap)
			for _, r := range rows {
				seq, seat := r.number("seq"), r.number("seat")
				step, end := p.Steps[seq-1], p.Session.Seats[seat-1]
				want := map[string]any{
					"action": step.Action.Name, "timeout": step.Timeout, "fallback": step.Fallback, "say": "", "note": "",
					"player": []string{"guest", "agent", "bot:odds", "guest"}[seat-1], "score": *end.Score, "rank": *end.Rank,
				}
				for name, value := range step.Action.Args {
					want[name] = value
				}
				if view := p.views[seq]; view != nil {
					s, err := engine.StateAs[state](view)
					must(t, err)
					want["say"], want["note"], want["to"] = "Hm.", "Hm.", map[int]string{3: "3"}[p.Steps[seq].To]
					want["hand"], want["phase"], want["pot"], want["to_call"] = s.Hand, s.Phase, s.Pot, s.ToCall
					want["stack"], want["dice"] = s.Players[seat-1].Chips, s.Players[seat-1].Dice
					if s.Hand == 1 {
						want["from_button"] = (seat - s.Button + 4) % 4
					}
				}
				for name, value := range want {
					if text := strings.Trim(show(value), `"`); r[name] != text {
						t.Fatalf("%s, seed %d, step %d: %s is %q, want %q", game, seed, seq, name, r[name], text)
					}
				}
			}
		}
	}
}

func TestAHandsStrengthIsTheShareOfRollsThatItBeats(t *testing.T) {
	for _, game := range dicePokers {
		faces, order := 6, dice.ByTotal
		if game == "d12-poker" {
			faces, order = 12, dice.ByHighest
		}
		rows, _ := rowsOf(t, play(t, game, 1).Record)
		for _, r := range rows {
			var hand dice.Hand
			must(t, json.Unmarshal([]byte(r["dice"]), &hand))
			halves, rolls := 0, faces*faces*faces
			for n := range rolls {
				halves += 1 + cmp.Compare(order.Strength(hand), order.Strength(dice.Hand{n%faces + 1, n/faces%faces + 1, n/faces/faces + 1}))
			}
			got, err := strconv.ParseFloat(r["strength"], 64)
			if want := float64(halves) / float64(2*rolls); err != nil || math.Abs(got-want) > 1e-4 || !strings.HasPrefix(r["holding"], hand.Rank().String()) {
				t.Fatalf("%v is %q, of strength %s, want %.4f", hand, r["holding"], r["strength"], want)
			}
		}
	}
}

func TestTheHandsOutcomesAddUpToTheScore(t *testing.T) {
	record := play(t, "lucky-hand", 2).Record
	rows, _ := rowsOf(t, record)
	nets := map[[2]int]int{}
	for _, r := range rows {
		nets[[2]int{r.number("seat"), r.number("hand")}] = r.number("hand_net")
		if r.number("hand_net") > 0 && r["hand_won"] != "true" || r["action"] == "fold" && r["hand_won"] != "false" {
			t.Errorf("hand_won is wrong in %v", r)
		}
	}
	for _, seat := range record.Session.Seats {
		chips := record.Session.Options["chips"]
		for hand := 1; hand <= 5; hand++ {
			chips += nets[[2]int{seat.Seat, hand}]
		}
		if chips != *seat.Score {
			t.Errorf("seat %d's hands come to %d, and its score is %d", seat.Seat, chips, *seat.Score)
		}
	}
}

func TestWithoutTheSeedOnlyUnshownDiceAndLossesAreMissing(t *testing.T) {
	for _, game := range dicePokers {
		known, unknown := 0, 0
		for seed := range 20 {
			record := play(t, game, seed).Record
			full, _ := rowsOf(t, record)
			record.Session.Seed, record.Session.Dice = nil, nil
			rows, gap := rowsOf(t, record)
			must(t, gap)
			for i, r := range rows {
				full[i]["loss"] = "" // A review needs every seat's dice.
				for name := range r {
					isOfTheDice := name == "holding" || name == "strength"
					if unseen := r["dice"] != full[i]["dice"]; unseen && isOfTheDice && r[name] != "" {
						t.Fatalf("%s, seed %d: %s is %q for the dice %s", game, seed, name, r[name], r["dice"])
					} else if name != "dice" && (!unseen || !isOfTheDice) && r[name] != full[i][name] {
						t.Fatalf("%s, seed %d: %s is %q, want %q", game, seed, name, r[name], full[i][name])
					}
				}
				if r["dice"] == "" {
					unknown++
					continue
				}
				truth := strings.Split(strings.Trim(full[i]["dice"], "[]"), ",")
				for d, die := range strings.Split(strings.Trim(r["dice"], "[]"), ",") {
					if known++; die != "null" && die != truth[d] {
						t.Fatalf("%s, seed %d: dice are %s, want %s", game, seed, r["dice"], full[i]["dice"])
					}
				}
			}
		}
		if known == 0 || unknown == 0 {
			t.Errorf("%s: %d dice were given, and %d rows had none", game, known, unknown)
		}
	}
}

func TestAGameThatDoesNotReplayKeepsItsMovesAndSaysWhy(t *testing.T) {
	record := play(t, "lucky-hand", 1).Record
	*record.Session.Seed = "another"
	rows, gap := rowsOf(t, record)
	if r := rows[0]; !errors.Is(gap, ErrDiffers) || r["dice"]+r["pot"]+r["stack"] != "" || r["hand"] != "1" || r["action"] == "" {
		t.Errorf("got %v and %v", gap, r)
	}
}

func TestHandResultsNeedTheGameButNotItsVeryRules(t *testing.T) {
	record := play(t, "lucky-hand", 1).Record
	record.Session.RulesVersion = 99
	if rows, gap := rowsOf(t, record); gap == nil || rows[0]["hand"] != "1" || rows[0]["hand_net"] == "" {
		t.Errorf("unknown rules gave %v and %v", gap, rows[0])
	}
	record.Session.Game = "chess"
	if rows, gap := rowsOf(t, record); gap == nil || rows[0]["hand"] != "" || rows[0]["action"] == "" {
		t.Errorf("an unknown game gave %v and %v", gap, rows[0])
	}
}

var awkwardChat = []string{
	"=1+1", "+1", "-2", "@SUM(A1)", "\t=1", "\r=1", " =1", "'quoted'", "1/2", "007", "a;=1+1", "NA", "null",
	"two\nlines", "cr\r\nlf", `"quotes", commas`, "naïve 🎲", "3 sixes",
}

func TestTextThatASpreadsheetWouldEvaluateIsEscaped(t *testing.T) {
	for i, text := range awkwardChat {
		if cell := textCell(text); strings.HasPrefix(cell, `"'`) != (i < 10) || cell[0] != '"' {
			t.Errorf("%q became %s", text, cell)
		}
	}
}

// dataFrame is what testdata/load.py prints.
type dataFrame struct {
	Kinds     map[string]string
	Year      int
	WorstHand int `json:"worst_hand"`
	Rows      []struct {
		Session, Name, Say, Note string
		Seq                      int
		Args                     engine.Args
	}
}

func readWithPandas(t *testing.T, data []byte) (frame dataFrame) {
	t.Helper()
	if testing.Short() {
		t.Skip("it installs pandas")
	}
	kit, err := standin.Tool("pandas")
	must(t, err)
	path := filepath.Join(t.TempDir(), "decisions.csv")
	must(t, os.WriteFile(path, data, 0o600))
	cmd := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(kit), "python"), "testdata/load.py", path)
	cmd.Env = append(cmd.Environ(), "PYTHONDONTWRITEBYTECODE=") // Or pandas is compiled at every start.
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	must(t, json.Unmarshal(out, &frame))
	return frame
}

func TestPandasReadsBackTheTextAndTheNumbers(t *testing.T) {
	record := play(t, "d12-poker", 2, awkwardChat...).Record
	data, _ := csvOf(t, record)
	frame := readWithPandas(t, data)
	for name, kind := range map[string]string{"session": "O", "dice": "O", "pot": "i", "hand_net": "i", "amount": "f", "timeout": "b", "hand_won": "b"} {
		if frame.Kinds[name] != kind {
			t.Errorf("%s is of kind %q, want %q", name, frame.Kinds[name], kind)
		}
	}
	said := map[string]bool{}
	for _, r := range frame.Rows {
		step := record.Steps[r.Seq-1]
		if said[r.Say] = true; r.Session != "-id" || r.Name != record.Session.Seats[step.Seat-1].Name || r.Note != step.Note || r.Say != step.Note {
			t.Errorf("pandas read %+v for %+v", r, step)
		}
	}
	if len(frame.Rows) != record.Session.Moves || len(said) < len(awkwardChat)+2 || frame.Year != 2026 || frame.WorstHand >= 0 {
		t.Errorf("%d rows, %d lines of chat, year %d, worst hand %d", len(frame.Rows), len(said), frame.Year, frame.WorstHand)
	}
}
