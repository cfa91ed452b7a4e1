package werewolf

import (
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

var now = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// table is a session with chosen roles, and its steps so far.
type table struct {
	*testing.T
	session  *engine.Session
	gatherer engine.Gatherer
	steps    []engine.RawStep
}

func deal(t *testing.T, roles ...role) *table { return dealWith(t, nil, roles...) }

func dealWith(t *testing.T, options map[string]int, roles ...role) *table {
	spec := engine.Spec{Options: options, Talk: engine.TalkWhispers, Dice: map[string]int{}}
	var dealt []int
	for i, label := range roleLabels(len(roles)) {
		card := 1
		for roleOfCard(card, len(roles)) != roles[i] || slices.Contains(dealt, card) {
			card++
		}
		spec.Dice[label], dealt = card, append(dealt, card)
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: label})
	}
	tb := &table{T: t}
	tb.take(engine.Create(New(), spec, engine.Origin{Seed: "seed"}, now))
	return tb
}

func (tb *table) take(session *engine.Session, entries []engine.RawStep, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
	tb.session = session
	for _, entry := range entries {
		if step, ok := tb.gatherer.Add(entry); ok {
			tb.steps = append(tb.steps, step)
		}
	}
}

func (tb *table) view(seat int) *engine.View { return tb.session.View(seat) }
func (tb *table) state(seat int) *view       { return tb.view(seat).State.(*view) }

func (tb *table) move(seat int, move engine.Move) {
	tb.Helper()
	tb.take(tb.session.Act(seat, move, tb.session.Turn(), now))
}

func (tb *table) play(seat int, action string, named int) {
	tb.Helper()
	tb.move(seat, engine.Move{Action: actionAgainst(action, named)})
}

func (tb *table) say(seat int, text string) {
	tb.Helper()
	tb.take(tb.session.Say(seat, engine.Message{Text: text}, "", now))
}

// all plays these picks, and the default of every other seat that is to act.
func (tb *table) all(action string, picks map[int]int) {
	tb.Helper()
	for _, seat := range tb.view(0).ToAct {
		if named, ok := picks[seat]; ok {
			tb.play(seat, action, named)
		} else {
			tb.move(seat, tb.view(seat).DefaultAction.Move())
		}
	}
}

func (tb *table) night(targets map[int]int) { tb.all(target, targets) }

// talk passes to the vote, and returns who had the floor.
func (tb *table) talk() (speakers []int) {
	for tb.state(0).Phase == talk {
		speakers = append(speakers, tb.view(0).ToAct...)
		tb.all(speak, nil)
	}
	return speakers
}

func (tb *table) day(votes map[int]int) {
	tb.talk()
	tb.all(vote, votes)
}

func (tb *table) statuses() (statuses []string) {
	for _, p := range tb.state(0).Players {
		statuses = append(statuses, p.Status)
	}
	return statuses
}

func (tb *table) scores() (scores []int) {
	for _, seat := range tb.view(0).Seats {
		if seat.Score != nil {
			scores = append(scores, *seat.Score)
		}
	}
	return scores
}

func (tb *table) transcript(viewer int) string {
	page := tb.session.Transcribe(viewer, 0)
	for _, step := range tb.steps {
		if err := page.Add(step); err != nil {
			tb.Fatal(err)
		}
	}
	return page.Transcript().Text
}
