package web

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// maxTextBytes keeps a reply inside Lambda's 6 MB, even once its JSON has
// doubled every quotation mark and backslash.
const maxTextBytes = 2 << 20

// textRecord gathers the two lists of a plain-text record.
type textRecord struct {
	game        engine.Game
	view        *engine.View
	names       []string
	prefix      string // Where a proxy serves the site.
	check       recordCheck
	moves, chat datedLines
	last        int // The seq of the last step gathered.
}

// datedLines is a list whose lines give only the time of day.
type datedLines struct {
	bytes.Buffer
	date string // That of its last line or, before the first, of the dateline.
}

// markDate gives the date a line of its own, if it has changed.
func (d *datedLines) markDate(at time.Time) {
	if date := dateOf(at); date != d.date {
		d.date = date
		fmt.Fprintf(d, "== %s ==\n", date)
	}
}

func (s *Site) recordText(w http.ResponseWriter, r *http.Request) error {
	after, err := strconv.ParseUint(cmp.Or(r.URL.Query().Get("after"), "0"), 10, 31)
	if err != nil {
		return engine.Errorf(engine.Invalid, `"after" must be a step's number.`)
	}
	history, err := s.arena.History(r.Context(), r.PathValue("id"), "")
	if err != nil {
		return err
	}
	view := history.View
	record := textRecord{game: history.Game, view: view, names: labels(view), prefix: wire.Prefix(r), last: int(after)}
	record.moves.date, record.chat.date = dateOf(view.CreatedAt.Time), dateOf(view.CreatedAt.Time)
	// The replay draws nothing. It is only for the prices of the moves.
	err = history.Replay(r.Context(), record.last+1, view.Seq, engine.Pictures{}, func(frame engine.Frame) bool {
		record.add(frame)
		return record.moves.Len()+record.chat.Len() < maxTextBytes
	})
	if err != nil {
		return err
	}
	record.check = checkOf(w, r, view)
	w.Header().Add("Vary", "X-Forwarded-Prefix")
	w.Header().Set("Content-Type", textType)
	w.Header().Set("Cache-Control", recordCacheControl(view))
	_, _ = w.Write(record.bytes())
	return nil
}

func (t *textRecord) add(frame engine.Frame) {
	step := frame.Step
	t.last = step.Seq
	for _, aside := range step.Asides {
		if aside.Kind == engine.KindMessage {
			t.addMessage(aside)
		}
	}
	switch step.Kind {
	case engine.KindMessage:
		t.addMessage(step)
	case engine.KindMove:
		t.addMove(step, priceInWords(frame))
	default:
		t.moves.markDate(step.At.Time)
		fmt.Fprintf(&t.moves, "         -- %s\n", engine.Narrate(t.game, step, t.names))
	}
	for _, aside := range step.Asides {
		if aside.Kind != engine.KindMessage {
			fmt.Fprintf(&t.moves, "         -- Told privately to %s: %s\n", t.audience(aside), engine.Narrate(t.game, aside, t.names))
		}
	}
}

func (t *textRecord) addMessage(step engine.Step) {
	t.chat.markDate(step.At.Time)
	fmt.Fprintf(&t.chat, "%s %s", step.At.UTC().Format(time.TimeOnly), t.name(step.Seat))
	switch {
	case len(step.Audience) == 1:
		t.chat.WriteString(", heard by nobody")
	case step.Audience != nil:
		fmt.Fprintf(&t.chat, ", privately to %s", t.audience(step))
	case step.To != 0:
		fmt.Fprintf(&t.chat, ", whispering to %s", t.name(step.To))
	}
	if step.Text != "" {
		fmt.Fprintf(&t.chat, ": %s", oneLine(step.Text))
	} else if step.Removed {
		t.chat.WriteString(" (removed by the operator)")
	}
	t.chat.WriteByte('\n')
}

func (t *textRecord) addMove(step engine.Step, price string) {
	t.moves.markDate(step.At.Time)
	fmt.Fprintf(&t.moves, "%s %s: %s", step.At.UTC().Format(time.TimeOnly), t.name(step.Seat), engine.Narrate(t.game, step, t.names))
	if price != "" {
		fmt.Fprintf(&t.moves, " (%s)", price)
	}
	if step.Timeout {
		t.moves.WriteString(" (missed the deadline)")
	} else if step.Fallback {
		t.moves.WriteString(" (fallback)")
	}
	if step.Note != "" {
		fmt.Fprintf(&t.moves, "\n         note: %s", oneLine(step.Note))
	} else if step.Removed {
		t.moves.WriteString("\n         (note removed by the operator)")
	}
	t.moves.WriteByte('\n')
}

func (t *textRecord) audience(aside engine.Step) string {
	var names []string
	for _, seat := range hearers(t.view, aside) {
		names = append(names, label(seat))
	}
	return strings.Join(names, ", ")
}

func (t *textRecord) name(seat int) string { return t.names[seat-1] }
