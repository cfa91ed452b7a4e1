package web

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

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

// mark gives the date a line of its own, if it has changed.
func (d *datedLines) mark(at time.Time) {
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
		t.moves.mark(step.At.Time)
		fmt.Fprintf(&t.moves, "         -- %s\n", engine.Narrate(t.game, step, t.names))
	}
	for _, aside := range step.Asides {
		if aside.Kind != engine.KindMessage {
			fmt.Fprintf(&t.moves, "         -- Told privately to %s: %s\n", t.audience(aside), engine.Narrate(t.game, aside, t.names))
		}
	}
}

func (t *textRecord) addMessage(step engine.Step) {
	t.chat.mark(step.At.Time)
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
	t.moves.mark(step.At.Time)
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

func (t *textRecord) bytes() []byte {
	var out bytes.Buffer
	section := func(heading, body string) {
		fmt.Fprintf(&out, "%s\n\n%s\n\n", heading, cmp.Or(strings.TrimRight(body, "\n"), "None."))
	}
	info, view := t.game.Info(), t.view
	page, api := t.prefix+"/sessions/"+view.ID, t.prefix+"/api/sessions/"+view.ID
	section(recordTitle(t.game, view), dateline(view)+"\n\n"+info.Summary)
	section("Players and result", t.players()+"\nScore: "+scoring(t.game, view))
	position := "Final position"
	if !view.Status.Ended() {
		position = "Position"
	}
	if view.State == nil {
		section(position, "No game has begun.")
	} else {
		section(position, t.game.Describe(view))
	}
	if t.last < view.Seq {
		fmt.Fprintf(&t.moves, "\nThe moves and chat go on at %s/record.txt?after=%d", page, t.last)
	}
	section("Moves", t.moves.String())
	section("Chat", t.chat.String())
	section("Rules", info.Rules)

	fmt.Fprintf(&out, "Commitment: %s\n", view.Commitment)
	if view.Seed != nil {
		fmt.Fprintf(&out, "Seed: %s\n", oneLine(*view.Seed))
	}
	if view.Seeded {
		out.WriteString("Whoever created this session chose its seed or fixed some of its luck.\n")
	}
	if t.check.Command != "" {
		fmt.Fprintf(&out, "Check it: %s\n", t.check.Command)
	}
	fmt.Fprintln(&out, t.check.Words)
	if view.Tournament != "" {
		fmt.Fprintf(&out, "This game is in round %d of the tournament at %s/tournaments/%s.\n", view.Round, t.prefix, view.Tournament)
	}
	if view.Rated {
		out.WriteString("This is a rated game: its result counts on the leaderboard.\n")
	}
	if engine.CheckReviewable(t.game, view) == nil {
		fmt.Fprintf(&out, "Its moves are graded at %s#review, and as JSON at %s/review.\n", page, api)
	}
	fmt.Fprintf(&out, "\nTimes are UTC. As JSON, the session is at %s and its steps are at %s/steps.\n", api, api)
	return out.Bytes()
}

func (t *textRecord) players() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	// The kind comes before the name, where no name can imitate it.
	fmt.Fprint(table, "Seat\tKind\tAgent\tScore\tRank")
	if hasTeams(t.view.Seats) {
		fmt.Fprint(table, "\tTeam")
	}
	for _, seat := range t.view.Seats {
		score, rank := "-", "-"
		if seat.Score != nil {
			score, rank = strconv.Itoa(*seat.Score), strconv.Itoa(*seat.Rank)
		}
		fmt.Fprintf(table, "\nSeat %d\t%s\t%s\t%s\t%s", seat.Seat, kindOf(seat), cmp.Or(seat.Name, seat.Reserved, "-"), score, rank)
		if seat.Team != "" {
			fmt.Fprintf(table, "\t%s", seat.Team)
		}
	}
	fmt.Fprintln(table)
	if team := winningTeam(t.view.Seats); team != "" {
		fmt.Fprintf(table, "\nWinning team: %s\n", team)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	for _, seat := range t.view.Seats {
		if seat.Left {
			fmt.Fprintf(&out, "\n%s %s\n", label(seat), whyLast(t.view))
		}
	}
	return out.String()
}

// oneLine escapes whatever in a player's words could start a line of the
// record, or command the terminal that shows it.
func oneLine(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
