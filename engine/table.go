package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine/dice"
)

// Table is what the engine lends a game while it starts or plays a move: the
// settings, the dice and the record.
type Table struct {
	Seats   int
	Options map[string]int

	// Seed and Fixed decide the rolls. Games call Roll or Deal, and leave these to tests.
	Seed  string
	Fixed map[string]int

	// Watch, if it is set, sees every roll. It too is for tests.
	Watch func(Roll)

	// Announced collects the steps that the game has added, without seq or time.
	Announced []Step

	// Told collects what the game tells seats before it announces anything.
	// Whatever it tells them later is in the Asides of the latest announcement.
	Told []Step

	opensTurn  bool
	onAnnounce func()
	onPicture  func(State)
}

// Roll is one value that a game took from its table.
type Roll struct {
	Label        string
	Sides, Value int

	// Deck is set for a card, to the first label of the deal that it was in.
	Deck string
}

// Roll returns the value, from 1 to sides, that the session gives this label.
// The same label always gives the same value.
func (t *Table) Roll(label string, sides int) int {
	value, isFixed := t.Fixed[label]
	if !isFixed {
		value = dice.Roll(t.Seed, label, sides)
	}
	if t.Watch != nil {
		t.Watch(Roll{Label: label, Sides: sides, Value: value})
	}
	return value
}

// Deal gives each label its own card, from a deck numbered 1 to size. Fixed cards
// are taken out first. Each other label, in order, then rolls a die with a side
// for each card left, and takes the card that is that far from the lowest.
// Deal all of a deck's labels in one call, so that no choice can shift a card.
func (t *Table) Deal(size int, labels ...string) []int {
	if len(labels) > size {
		panic(fmt.Sprintf("a deck of %d cards cannot deal %d", size, len(labels)))
	}
	left := make([]int, size)
	for i := range left {
		left[i] = i + 1
	}
	for _, label := range labels {
		if at, found := slices.BinarySearch(left, t.Fixed[label]); found {
			left = slices.Delete(left, at, at+1)
		}
	}
	cards := make([]int, len(labels))
	for i, label := range labels {
		card, isFixed := t.Fixed[label]
		if !isFixed {
			at := dice.Roll(t.Seed, label, len(left)) - 1
			card = left[at]
			left = slices.Delete(left, at, at+1)
		}
		if cards[i] = card; t.Watch != nil {
			t.Watch(Roll{Label: label, Sides: size, Value: card, Deck: labels[0]})
		}
	}
	return cards
}

// Announce adds a step that everyone can see. Facts must encode as a JSON
// object, whose fields become the step's own, so none but "seat" may be named as
// a field of Step is. A replay shows spectators the View as it is at this call.
func (t *Table) Announce(kind string, facts any) {
	t.Announced = append(t.Announced, gameStep(kind, facts))
	if t.onAnnounce != nil {
		t.onAnnounce()
	}
}

// Picture gives a replay the position to draw for the move that is being played,
// or for the start, if announcements follow. Call it once the move is made and
// before what it leads to, so that a last call is seen before the showdown.
// Without it, the move is drawn as at the first announcement, and what Start
// announces cannot be drawn until Start returns.
func (t *Table) Picture(state State) {
	if t.onPicture != nil {
		t.onPicture(state)
	}
}

// Tell is Announce for one seat. It adds an aside, so until the session ends
// nobody else can learn that anything was told, or to whom.
func (t *Table) Tell(seat int, kind string, facts any) {
	aside := gameStep(kind, facts)
	aside.Audience = []int{seat}
	told := &t.Told
	if last := len(t.Announced) - 1; last >= 0 {
		told = &t.Announced[last].Asides
	}
	*told = append(*told, aside)
}

func gameStep(kind string, facts any) Step {
	if slices.Contains(engineKinds, kind) {
		panic(fmt.Sprintf("%q is one of the engine's own kinds of step, so a game cannot add one", kind))
	}
	data, err := json.Marshal(facts)
	if err != nil || data[0] != '{' {
		panic(fmt.Sprintf("the facts of a %q step must encode as a JSON object", kind))
	}
	return Step{Kind: kind, Facts: data}
}

// OpenTurn makes the move that is being played end its turn, though other seats
// have yet to move in it. They get a new deadline, and a move that they chose
// before this one is refused as stale. Call it when a move changes their choices.
func (t *Table) OpenTurn() { t.opensTurn = true }

// Apply plays a legal action, and reports whether a new turn follows. One does
// unless the game is over, or the move only took its own seat out of ToAct and
// the game did not call OpenTurn. It is for programs that replay a record.
func Apply(state State, table *Table, seat int, action Action) (opensTurn bool) {
	others := slices.DeleteFunc(slices.Clone(state.ToAct()), func(other int) bool { return other == seat })
	table.opensTurn = false
	state.Play(table, seat, action)
	toAct := state.ToAct()
	return len(toAct) > 0 && (table.opensTurn || !slices.Equal(toAct, others))
}
