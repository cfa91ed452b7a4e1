package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// logEntry is a step in words. A move and the say that came with it are one entry.
type logEntry struct {
	engine.Step
	Last  int // The seq of the say, or else of the step itself.
	Who   engine.Seat
	Words []phrase
	Said  *chatLine
	Price string // What a move cost, if its words do not say.
	Day   string // See dayOf.

	// Before has the private messages that came before the step, less the oldest
	// LeftOut of them. Told has what the game told some seats privately at the step.
	Before, Told []logEntry
	LeftOut      int

	// Hearers is set on an aside, to its audience without the speaker.
	Hearers []engine.Seat

	// Heading is the title of the chapter that this step opens, if it opens one.
	Heading string

	// IsResult marks the step at which a chapter is settled, such as a showdown.
	IsResult bool

	// Grade is set on a move of a record that has a review.
	Grade *gradedMove
}

type chatLine struct {
	engine.Step
	Who     engine.Seat
	Whisper *engine.Seat
	Hearers []engine.Seat
	Day     string
}

// Class is the entry's CSS class, which kinds of step that are styled alike share.
func (e logEntry) Class() string {
	switch e.Kind {
	case engine.KindMove, engine.KindMessage:
		return e.Kind
	case engine.KindCreated, engine.KindJoin, engine.KindStart, engine.KindAway, engine.KindBack, engine.KindEnd:
		return "routine"
	}
	if e.Audience != nil {
		return "told"
	}
	return "outcome"
}

// changesTable is false for talk, and for who comes and goes.
func (e logEntry) changesTable() bool {
	return e.Kind == engine.KindMove || e.Kind == engine.KindStart || e.Class() == "outcome"
}

// Lines lists the entry among its asides, in the order in which they happened.
func (e logEntry) Lines() []logEntry { return slices.Concat(e.Before, []logEntry{e}, e.Told) }

func logEntries(game engine.Game, view *engine.View, frames []engine.Frame) []logEntry {
	entries := make([]logEntry, 0, len(frames))
	for i, frame := range frames {
		step := frame.Step
		if i > 0 && step.IsSayOf(frames[i-1].Step) && step.Asides == nil {
			if move := &entries[len(entries)-1]; move.Said == nil {
				move.Last, move.Said = step.Seq, chatLineOf(view, step)
				continue
			}
		}
		entry := entryOf(game, view, step)
		entry.Price, entry.IsResult = priceInWords(frame), entry.Class() == "outcome" && frame.Scene != nil && frame.Scene.Settled
		if entry.IsResult {
			for i, part := range entry.Words {
				entry.Words[i].Words = oneClausePerLine.Replace(part.Words)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func entryOf(game engine.Game, view *engine.View, step engine.Step) logEntry {
	entry := logEntry{Step: step, Last: step.Seq, Hearers: hearers(view, step), Day: dayOf(view, step)}
	if step.Seat != 0 {
		entry.Who = view.Seats[step.Seat-1]
	}
	if step.Kind == engine.KindMessage {
		entry.Said = chatLineOf(view, step)
	} else {
		entry.Words = phrases(game, view, step)
	}
	for _, aside := range step.Asides {
		if aside.Kind == engine.KindMessage {
			entry.Before = append(entry.Before, entryOf(game, view, aside))
		} else {
			entry.Told = append(entry.Told, entryOf(game, view, aside))
		}
	}
	if _, ok := step.SaidAside(); ok {
		last := len(entry.Before) - 1
		entry.Before, entry.Said = entry.Before[:last], entry.Before[last].Said
	}
	return entry
}

func chatLineOf(view *engine.View, message engine.Step) *chatLine {
	line := &chatLine{Step: message, Who: view.Seats[message.Seat-1], Hearers: hearers(view, message), Day: dayOf(view, message)}
	if message.To != 0 {
		line.Whisper = &view.Seats[message.To-1]
	}
	return line
}

func hearers(view *engine.View, aside engine.Step) (seats []engine.Seat) {
	for _, number := range aside.Audience {
		if number != aside.Seat {
			seats = append(seats, view.Seats[number-1])
		}
	}
	return seats
}

// replayAsideBytes bounds the private messages in a run of frames, which unlike
// a list cannot end early. The record's chat has them all.
const replayAsideBytes = 48 << 10

// abridged keeps the newest private messages that a replay has room for.
func abridged(entries []logEntry) []logEntry {
	entries, room := slices.Clone(entries), replayAsideBytes
	for i, entry := range slices.Backward(entries) {
		for j, message := range slices.Backward(entry.Before) {
			if room -= asideBytes(message.Step); room < 0 {
				entries[i].Before, entries[i].LeftOut = entry.Before[j+1:], j+1
				break
			}
		}
	}
	return entries
}

// oneClausePerLine gives each player's part in a showdown a line of its own.
var oneClausePerLine = strings.NewReplacer(". ", ".\n", "; ", ";\n")

// dayOf gives the date of a step, unless that is the one in the dateline.
func dayOf(view *engine.View, step engine.Step) string {
	if step.At.UTC().Format(time.DateOnly) == view.CreatedAt.UTC().Format(time.DateOnly) {
		return ""
	}
	return step.At.UTC().Format("2 Jan")
}

// priceInWords is as in "pays 8", less whatever the move's own amount says.
func priceInWords(frame engine.Frame) string {
	price := frame.Price
	if price.Cost == 0 {
		return ""
	}
	var words []string
	amount, hasAmount := frame.Step.Action.Args[engine.Amount]
	if !hasAmount && price.Bet > 0 && price.Cost > price.ToCall {
		words = append(words, fmt.Sprintf("to %d", price.Bet+price.Cost))
	}
	if amount != price.Cost {
		words = append(words, fmt.Sprintf("pays %d", price.Cost))
	}
	if price.Cost == price.Stack {
		words = append(words, "all-in")
	}
	return strings.Join(words, ", ")
}
