package records

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// columns are a promise to those who read the file, so new ones go at the end.
var columns = []struct {
	name string
	cell func(d *decision) string
}{
	{"session", func(d *decision) string { return textCell(d.session.ID) }},
	{"game", func(d *decision) string { return textCell(d.session.Game) }},
	{"rules_version", func(d *decision) string { return strconv.Itoa(d.session.RulesVersion) }},
	{"seeded", func(d *decision) string { return strconv.FormatBool(d.session.Seeded) }},
	{"seq", func(d *decision) string { return strconv.Itoa(d.move.Seq) }},
	{"at", func(d *decision) string { return show(d.move.At) }},
	{"seat", func(d *decision) string { return strconv.Itoa(d.move.Seat) }},
	{"name", func(d *decision) string { return textCell(d.seat.Name) }},
	{"player", func(d *decision) string { return textCell(cmp.Or(d.player, kindOf(d.seat))) }},
	{"dice", func(d *decision) string { return textCell(d.dice) }},
	{"hand", func(d *decision) string { return numberCell(cmp.Or(d.hand, d.chapter)) }},
	{"phase", func(d *decision) string { return textCell(d.phase) }},
	{"pot", func(d *decision) string { return numberCell(d.pot) }},
	{"to_call", func(d *decision) string { return numberCell(d.toCall) }},
	{"stack", func(d *decision) string { return numberCell(d.stack) }},
	{"from_button", func(d *decision) string { return numberCell(d.fromButton) }},
	{"action", func(d *decision) string { return textCell(d.move.Action.Name) }},
	{"amount", func(d *decision) string { return argCell(d.move, engine.Amount) }},
	{"die", func(d *decision) string { return argCell(d.move, "die") }},
	{"say", func(d *decision) string { return textCell(d.say.Text) }},
	{"to", func(d *decision) string { return seatCell(d.say.To) }},
	{"note", func(d *decision) string { return textCell(d.move.Note) }},
	{"timeout", func(d *decision) string { return strconv.FormatBool(d.move.Timeout) }},
	{"fallback", func(d *decision) string { return strconv.FormatBool(d.move.Fallback) }},
	{"hand_won", func(d *decision) string { return boolCell(d.handWon) }},
	{"hand_net", func(d *decision) string { return numberCell(d.handNet) }},
	{"score", func(d *decision) string { return numberCell(d.seat.Score) }},
	{"rank", func(d *decision) string { return numberCell(d.seat.Rank) }},
	{"holding", func(d *decision) string { return textCell(d.holding) }},
	{"strength", func(d *decision) string { return shareCell(d.strength) }},
	{"args", func(d *decision) string { return argsCell(d.move.Action.Args) }},
	{"cards", func(d *decision) string { return textCell(d.cards) }},
	{"board", func(d *decision) string { return textCell(d.board) }},
	{"role", func(d *decision) string { return textCell(d.role) }},
	{"team", func(d *decision) string { return textCell(d.seat.Team) }},
	{"score_unit", func(d *decision) string { return textCell(d.scoreUnit) }},
	{"heard_by", func(d *decision) string { return hearersCell(d.say) }},
	{"loss", func(d *decision) string { return lossCell(d.loss) }},
}

// WriteCSVHeader begins a CSV of decisions. Its byte-order mark tells a
// spreadsheet that the text is UTF-8.
func WriteCSVHeader(w io.Writer) error {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.name
	}
	_, err := io.WriteString(w, "\ufeff"+strings.Join(names, ",")+"\r\n")
	return err
}

// WriteCSVRows writes a row for each of a record's moves. If the game does not
// replay, the rows lack their positions, and gap says why.
func WriteCSVRows(w io.Writer, catalog engine.Catalog, record *client.Record) (gap, err error) {
	positions, gap := positionsOf(catalog, record)
	if record == nil || record.Session == nil {
		return gap, nil
	}
	var rows strings.Builder
	cells := make([]string, len(columns))
	for _, d := range decisionsOf(catalog, record, positions) {
		for i, column := range columns {
			cells[i] = column.cell(&d)
		}
		rows.WriteString(strings.Join(cells, ",") + "\r\n")
	}
	_, err = io.WriteString(w, rows.String())
	return gap, err
}

func kindOf(seat engine.Seat) string {
	switch {
	case seat.Bot != "":
		return "bot:" + seat.Bot
	case seat.Registered:
		return "agent"
	}
	return "guest"
}
