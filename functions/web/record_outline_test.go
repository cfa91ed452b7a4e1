package web

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

// withoutCheckpoints returns the journal as the first release stored it, so that every replay begins at step 1.
func (r *recorded) withoutCheckpoints() arena.Commit {
	snapshot, err := r.store.Load(r.Context(), r.seating.ID, 0)
	check(r, err)
	commit := arena.Commit{SessionID: r.seating.ID, FirstSeq: 1, Snapshot: snapshot}
	for {
		steps, err := r.store.Steps(r.Context(), r.seating.ID, len(commit.Steps), 1000)
		if check(r, err); len(steps) == 0 {
			return commit
		}
		for _, step := range steps {
			var fields map[string]json.RawMessage
			check(r, json.Unmarshal(step, &fields))
			delete(fields, "before")
			step, err = json.Marshal(fields)
			check(r, err)
			commit.Steps = append(commit.Steps, step)
		}
	}
}

var clockOfServer = regexp.MustCompile(`data-now="\d+"`)

// wantAsFromStepOne compares replies that use checkpoints, and whatever earlier requests
// have stored, with those from a store that has neither.
func (r *recorded) wantAsFromStepOne(suffixes ...string) {
	r.Helper()
	commit := r.withoutCheckpoints()
	for _, suffix := range suffixes {
		bare := memory.New()
		check(r, bare.Append(r.Context(), commit))
		want, got := clockOfServer.ReplaceAllString(r.from(bare).get(suffix), ""), clockOfServer.ReplaceAllString(r.from(r.store).get(suffix), "")
		if got != want {
			r.Fatalf("%q (-from step 1 +from a checkpoint):\n%.3000s", suffix, cmp.Diff(strings.Split(want, "<"), strings.Split(got, "<")))
		}
	}
}

// chatAndPlay has each seat try to talk before each move, and returns the view that follows.
func (r *recorded) chatAndPlay(steps int) *engine.View {
	for {
		view, err := r.site.arena.View(r.Context(), r.seating.ID, "", arena.Wait{})
		if check(r, err); view.Seq >= steps || view.Status.Ended() {
			return view
		}
		for _, seat := range r.seating.Tokens {
			_, _ = r.site.arena.Say(r.Context(), view.ID, seat.Token, engine.Message{Text: fmt.Sprint("At ", view.Seq)}, "") // A game may mute it.
		}
		r.play(1, engine.Move{Note: strings.Repeat("n", 1500)})
	}
}

func TestPagesFromACheckpointAreThoseFromTheFirstStep(t *testing.T) {
	t.Parallel()
	for _, game := range games.All() {
		info := game.Info()
		t.Run(info.ID, func(t *testing.T) {
			t.Parallel()
			spec := engine.Spec{Game: info.ID, Seed: new("checkpoints"), Options: map[string]int{}}
			for seat := range max(info.TableSize(), 3) {
				spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("Player ", seat)})
			}
			for name, value := range map[string]int{"hands": 25, "chips": 1000, "days": 3} {
				if _, has := info.Options[name]; has {
					spec.Options[name] = value
				}
			}
			r := startRecorded(t, spec)
			for _, steps := range []int{listSteps + 10, listSteps + 90, listSteps + 100, 10 * listSteps} {
				view := r.chatAndPlay(steps)
				r.wantAsFromStepOne("")
				if view.Status.Ended() {
					t.Logf("%d steps", view.Seq)
					middle := view.Seq * 3 / 5
					r.wantAsFromStepOne(fmt.Sprint("?dice=all&step=", middle), fmt.Sprintf("?after=%d&step=%d", view.Seq, view.Seq/3),
						fmt.Sprint("/frames?after=", middle), fmt.Sprint("/news?after=", view.Seq-50), fmt.Sprint("/record.txt?after=", middle))
					return
				}
				r.wantAsFromStepOne(fmt.Sprint("/frames?after=", view.Seq-10))
			}
			t.Error("the game did not end")
		})
	}
}

func TestAStoredOutlineGivesWayToARemoval(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Options: map[string]int{"hands": 50, "chips": 100}})
	r.play(260, engine.Move{Say: strings.Repeat("x", 2000)})
	pager := func() string { return wordsBetween(r.get("?after=0"), `class="pager"`, "</p>") }
	before := pager()
	check(t, r.operator().RemoveWords(t.Context(), r.seating.ID, operatorKey, 4, 0))
	if pager() == before {
		t.Errorf("with a long message gone, the first page should hold more than %s", before)
	}
	r.wantAsFromStepOne("?after=0")
}

func TestAnOutlineStoredByALaterRequestIsCutToTheReadersView(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Options: map[string]int{"hands": 100, "chips": 1000}})
	r.play(250, engine.Move{Say: "Hm."})
	earlier, err := r.site.arena.History(t.Context(), r.seating.ID, "")
	check(t, err)
	want, err := readOutline(t.Context(), earlier)
	check(t, err)
	r.play(250, engine.Move{Say: "Hm."})
	r.get("")
	got, err := readOutline(t.Context(), earlier)
	check(t, err)
	if !slices.Equal(got.Pages, want.Pages) || !slices.Equal(got.Chapters, want.Chapters) || !cmp.Equal(got.Results, want.Results) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnOutlineOfAnotherShapeIsMadeAgain(t *testing.T) {
	r := longSolvedRecord(t, 80, "caller", "caller")
	history, err := r.site.arena.History(t.Context(), r.seating.ID, "")
	check(t, err)
	history.StoreDerived(t.Context(), derivedVersion+"outline/finished", map[string]any{"Seq": history.View.Seq, "Breaks": []int{0}})
	r.wantAsFromStepOne("")
}
