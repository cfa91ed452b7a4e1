package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
)

// auction lets two seats offer at once. An offer opens a new turn for the other.
type auction struct{ Offers [2]engine.Args }

func (*auction) Info() engine.Info {
	return engine.Info{ID: "auction", Title: "Auction", RulesVersion: 1, MinSeats: 2, MaxSeats: 2}
}
func (*auction) Start(*engine.Table) engine.State { return &auction{} }
func (*auction) NewState() engine.State           { return &auction{} }
func (a *auction) View(int) any                   { return *a }
func (*auction) Scores() []int                    { return []int{0, 0} }
func (a *auction) Default(int) engine.Action      { return a.Choices(0)[0].Action }

// Describe reads all that a past view must have.
func (*auction) Describe(view *engine.View) string {
	if view.Status.Ended() {
		return fmt.Sprint("Over, with rank ", *view.Seats[0].Rank)
	}
	return fmt.Sprint(view.Game, " turn ", view.Turn, " move ", view.Moves, " waits for ", view.Seats[view.ToAct[0]-1].Name, " until ", view.Deadline.Unix())
}

// Voice names only the speaker, as a team's list does once it has one member.
func (*auction) Voice(seat int) engine.Voice { return engine.Voice{HeardBy: []int{seat}} }

func (a *auction) ToAct() (seats []int) {
	for i, offer := range a.Offers {
		if offer == nil {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func (*auction) Choices(int) []engine.Choice {
	offer := func(lot, least int) engine.Choice {
		return engine.Choice{
			Action: engine.Action{Name: "offer", Args: engine.Args{"lot": lot, "figs": least, "nuts": -2}}, Most: engine.Args{"figs": 5, "nuts": 0},
		}
	}
	return []engine.Choice{offer(1, 0), offer(2, 4)}
}

func (a *auction) Play(table *engine.Table, seat int, action engine.Action) {
	a.Offers[seat-1] = action.Args
	table.OpenTurn()
}

var opening = time.Unix(1e9, 0)

func openAuction(t *testing.T) (*engine.Session, []engine.RawStep) {
	session, steps, err := engine.Create(&auction{}, engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}}, engine.Origin{}, opening)
	if err != nil {
		t.Fatal(err)
	}
	return session, steps
}

func moveOf(t *testing.T, body string) (move engine.Move) {
	if err := json.Unmarshal([]byte(body), &move); err != nil {
		t.Fatal(err)
	}
	return move
}

func TestRangesAreWholeNumbersBesideTheirArgumentsAndCanBePostedBack(t *testing.T) {
	session, _ := openAuction(t)
	choice := session.View(1).LegalActions[1]
	written, _ := json.Marshal(choice)
	if want := `{"action":"offer","figs":4,"lot":2,"nuts":-2,"figs_max":5,"nuts_max":0,"turn":1}`; string(written) != want {
		t.Errorf("got %s", written)
	}
	var read engine.Choice
	if err := json.Unmarshal(written, &read); err != nil || !cmp.Equal(read, choice) {
		t.Errorf("it reads back as %+v, %v", read, err)
	}
	if diff := cmp.Diff(choice.Move(), moveOf(t, string(written))); diff != "" {
		t.Error(diff)
	}
	if text := session.View(1).Text; !strings.HasSuffix(text, `"nuts":-2}, or any figs from 4 to 5 and any nuts from -2 to 0`) {
		t.Errorf("the text is %s", text)
	}
}

func TestAMoveOutsideItsRangesIsToldWhatWouldDo(t *testing.T) {
	session, _ := openAuction(t)
	for body, want := range map[string]string{
		`{"action":"offer","lot":1,"figs":5,"nuts":0}`:  "<nil>",
		`{"action":"offer","lot":1,"figs":5,"nuts":1}`:  `with "nuts" 1. It must be from -2 to 0.`,
		`{"action":"offer","lot":1,"figs":2}`:           `give "nuts" as well: from -2 to 0.`,
		`{"action":"offer","lot":2,"figs":3,"nuts":-1}`: `With the others as they are, "figs" must be from 4 to 5.`,
	} {
		if _, _, err := session.Act(1, moveOf(t, body), 1, opening); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestAGameThatOpensATurnGivesANewDeadlineAndRefusesAnOlderMove(t *testing.T) {
	session, _ := openAuction(t)
	chosenEarly := session.View(2).LegalActions[0].Move()
	later := opening.Add(50 * time.Second)
	session, _, _ = session.Act(1, session.View(1).LegalActions[0].Move(), 1, later)
	if session.Turn() != 2 || !session.Deadline().Equal(later.Add(time.Minute)) {
		t.Errorf("it is turn %d, due at %v", session.Turn(), session.Deadline())
	}
	_, _, err := session.Act(2, chosenEarly, 1, later)
	if refusal, ok := errors.AsType[*engine.Error](err); !ok || refusal.Code != engine.StaleTurn {
		t.Errorf("got %v", err)
	}
}

func TestAVoiceThatOnlyItsSpeakerHearsIsPrivate(t *testing.T) {
	session, _ := openAuction(t)
	after, _, err := session.Say(1, engine.Message{Text: "Psst."}, "", opening)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(session.View(2), after.View(2)); diff != "" {
		t.Errorf("seat 2 can tell:\n%s", diff)
	}
}

func TestAReplayDescribesEachPositionAsItWasDescribedThen(t *testing.T) {
	session, steps := openAuction(t)
	describe := func() string { return (&auction{}).Describe(session.View(engine.Spectator)) }
	then := []string{describe()}
	for seat := 1; seat <= 2; seat++ {
		next, more, _ := session.Act(seat, session.View(seat).DefaultAction.Move(), 0, opening.Add(time.Duration(seat)*time.Second))
		session, steps = next, append(steps, more...)
		then = append(then, describe())
	}
	var replayed []string
	replay := session.Replay(engine.Pictures{Outline: true})
	for _, step := range steps[:len(steps)-1] {
		if frame, err := replay.Next(step); err == nil && frame.Text != "" {
			replayed = append(replayed, frame.Text)
		}
	}
	if diff := cmp.Diff(then, replayed); diff != "" {
		t.Error(diff)
	}
}
