package records

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
)

// ownMoves calls check with the row, the step and the view of each move that a player made.
func ownMoves(t *testing.T, game string, check func(r row, step engine.Step, view *engine.View)) {
	t.Helper()
	for seed := range 5 {
		p := play(t, game, seed)
		rows, gap := rowsOf(t, p.Record)
		must(t, gap)
		for _, r := range rows {
			if view := p.views[r.number("seq")]; view != nil {
				check(r, p.Steps[r.number("seq")-1], view)
			}
		}
	}
}

func stateOf[T any](t *testing.T, view *engine.View) *T {
	t.Helper()
	state, err := engine.StateAs[T](view)
	must(t, err)
	return state
}

// wantCells takes text as it is, and anything else as JSON.
func wantCells(t *testing.T, r row, want map[string]any, empty ...string) {
	t.Helper()
	for _, name := range empty {
		want[name] = ""
	}
	for name, value := range want {
		text, isText := value.(string)
		if !isText {
			text = string(encode(t, value))
		}
		if got, ok := r[name]; !ok || got != text {
			t.Fatalf("%s is %q, want %q, in %v", name, got, text, r)
		}
	}
}

var bettingColumns = []string{"pot", "to_call", "stack", "from_button", "hand_won", "hand_net", "holding", "strength", "cards", "board"}

func TestAHoldemRowHasItsCardsTheBoardAndItsPlace(t *testing.T) {
	boards := map[int]bool{}
	ownMoves(t, "holdem", func(r row, step engine.Step, view *engine.View) {
		s := stateOf[struct {
			Hand, Pot, Button int
			Phase             string
			Board             []string
			Players           []struct {
				Chips int
				Cards []*string
			}
		}](t, view)
		own, fromButton := s.Players[step.Seat-1], 0
		for at := s.Button; at != step.Seat; {
			if at = at%len(s.Players) + 1; len(s.Players[at-1].Cards) > 0 {
				fromButton++
			}
		}
		want := map[string]any{
			"hand": s.Hand, "pot": s.Pot, "phase": s.Phase, "stack": own.Chips, "cards": own.Cards, "board": "",
			"from_button": fromButton, "score_unit": "chips",
		}
		if boards[len(s.Board)] = true; len(s.Board) > 0 {
			want["board"] = s.Board
		}
		if wantCells(t, r, want, "dice", "role", "team", "heard_by"); r["holding"] == "" || r["hand_net"] == "" {
			t.Fatalf("got %v", r)
		}
	})
	if len(boards) != 4 {
		t.Errorf("the boards had only %v cards", boards)
	}
}

func TestALiarsDiceRowHasItsBidItsCupAndItsRound(t *testing.T) {
	ownMoves(t, "liars-dice", func(r row, step engine.Step, view *engine.View) {
		s := stateOf[struct {
			Round   int
			Players []struct{ Dice []int }
		}](t, view)
		want := map[string]any{"hand": s.Round, "dice": s.Players[step.Seat-1].Dice, "args": "", "score_unit": "seats outlasted"}
		if args := step.Action.Args; step.Action.Name == "bid" {
			want["args"] = `{"count":` + strconv.Itoa(args["count"]) + `,"face":` + strconv.Itoa(args["face"]) + `}`
		}
		wantCells(t, r, want, append(bettingColumns, "amount", "die", "role", "team")...)
	})
}

func TestAWerewolfRowHasItsRoleItsTeamAndWhoHeardIt(t *testing.T) {
	heard := map[string]bool{}
	ownMoves(t, "werewolf", func(r row, step engine.Step, view *engine.View) {
		s := stateOf[struct {
			Day     int
			Phase   string
			Players []struct{ Role string }
		}](t, view)
		role := s.Players[step.Seat-1].Role
		want := map[string]any{"hand": s.Day, "phase": s.Phase, "role": role, "team": "village", "say": "Hm.", "heard_by": "", "score_unit": "wins"}
		if role == "wolf" {
			want["team"] = "wolves"
		}
		if s.Phase == "night" {
			want["heard_by"] = slices.DeleteFunc(append([]int{}, view.Voice.HeardBy...), func(seat int) bool { return r["to"] != "" && seat != r.number("to") })
			heard[r["heard_by"]] = true
		}
		wantCells(t, r, want, append(bettingColumns, "dice")...)
	})
	if !heard["[]"] || len(heard) < 2 {
		t.Errorf("night talk was heard by %v, want nobody as well as a wolf", heard)
	}
}

func TestAPositionIsDrawnFromTheViewThatItsSeatHad(t *testing.T) {
	for _, game := range catalog.IDs() {
		p := play(t, game, 1)
		r, err := replayOf(catalog, p.Record)
		must(t, err)
		r.beforeMove = func(step engine.Step) {
			if want := p.views[step.Seq]; want != nil {
				got := r.viewBefore(step)
				want.Text, want.Deadline, want.RecentMessages, want.UnreadMessages = "", nil, nil, 0
				if diff := cmp.Diff(asDecodedJSON(want), asDecodedJSON(got)); diff != "" {
					t.Fatalf("%s, step %d (-want +got):\n%s", game, step.Seq, diff)
				}
			}
		}
		must(t, r.run())
	}
}

func TestWithoutTheSeedOnlyWhatWasNeverShownIsMissing(t *testing.T) {
	for _, game := range catalog.IDs() {
		for seed := range 5 {
			record := play(t, game, seed).Record
			full, _ := rowsOf(t, record)
			record.Session.Seed, record.Session.Dice = nil, nil
			rows, gap := rowsOf(t, record)
			must(t, gap)
			for i, r := range rows {
				for name, cell := range r {
					mayBeUnseen := slices.Contains([]string{"dice", "cards", "holding", "strength"}, name)
					if cell != full[i][name] && (!mayBeUnseen || (cell != "" && !strings.Contains(cell, "null"))) {
						t.Fatalf("%s, seed %d: %s is %q, want %q", game, seed, name, cell, full[i][name])
					}
				}
			}
		}
	}
}

func TestPandasReadsEveryGameInOneFileWithTheSeedAndWithout(t *testing.T) {
	var file bytes.Buffer
	var moves []engine.Step
	must(t, WriteCSVHeader(&file))
	for _, game := range catalog.IDs() {
		record := play(t, game, 2, awkwardChat...).Record
		for range 2 {
			gap, err := WriteCSVRows(&file, catalog, record)
			must(t, gap)
			must(t, err)
			moves = append(moves, slices.DeleteFunc(slices.Clone(record.Steps), func(step engine.Step) bool { return step.Kind != engine.KindMove })...)
			record.Session.Seed = nil
		}
	}
	frame := readWithPandas(t, file.Bytes())
	if len(frame.Rows) != len(moves) || frame.Kinds["hand"] != "i" || frame.Kinds["score"] != "i" || frame.Kinds["heard_by"] != "O" {
		t.Fatalf("%d rows for %d moves, of the kinds %v", len(frame.Rows), len(moves), frame.Kinds)
	}
	for i, r := range frame.Rows {
		if move := moves[i]; r.Seq != move.Seq || (move.Note != "" && r.Say != move.Note) || !maps.Equal(r.Args, move.Action.Args) {
			t.Errorf("pandas read %+v for %+v", r, move)
		}
	}
}
