package web

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/engine/tournament"
)

// standingsTable draws a tournament's intervals on one scale, as a leaderboard's are.
type standingsTable struct {
	Rows  []standingRow
	Scale ratingScale
}

type standingRow struct {
	tournament.Standing
	Who              engine.Seat
	Value, Low, High float64
	Figure, Span     string
}

func standingsOf(t *tournament.Tournament) (table standingsTable) {
	figure := func(value float64) string {
		if t.RankedBy == tournament.ByMeanScore {
			return fmt.Sprintf("%.2f", value)
		}
		return strings.Replace(fmt.Sprintf("%+.2f", value), "-", "−", 1)
	}
	axis := ratingTable{Ranking: arena.Ranking{RankedBy: rating.ByMeanScore}}
	for _, standing := range t.Standings {
		row := standingRow{Standing: standing, Who: entrantSeat(standing)}
		if value, interval := t.RankedBy.Of(standing); interval != nil {
			row.Value, row.Low, row.High = value, interval[0], interval[1]
			row.Figure, row.Span = figure(value), figure(row.Low)+" to "+figure(row.High)
			axis.Rows = append(axis.Rows, ratingRow{Value: value, Low: row.Low, High: row.High})
		}
		table.Rows = append(table.Rows, row)
	}
	if len(axis.Rows) > 0 {
		table.Scale = axis.Scale()
	}
	return table
}

// meetingsTable has a row and a column for each entrant, in the standings' order.
type meetingsTable []meetingsRow

type meetingsRow struct {
	Number int
	Who    engine.Seat
	Cells  []meetingsCell
}

// meetingsCell is how its row's entrant has done against its column's.
type meetingsCell struct {
	Ahead, Level, Behind int
	IsSelf               bool
}

func (c meetingsCell) HasMet() bool { return c.Ahead+c.Level+c.Behind > 0 }

func meetingsOf(t *tournament.Tournament) meetingsTable {
	table, place := make(meetingsTable, len(t.Standings)), map[string]int{}
	for i, standing := range t.Standings {
		table[i], place[standing.Name] = meetingsRow{i + 1, entrantSeat(standing), make([]meetingsCell, len(table))}, i
		table[i].Cells[i].IsSelf = true
	}
	for _, m := range t.HeadToHead {
		a, b := place[m.A], place[m.B]
		table[a].Cells[b] = meetingsCell{Ahead: m.AAhead, Level: m.Level, Behind: m.BAhead}
		table[b].Cells[a] = meetingsCell{Ahead: m.BAhead, Level: m.Level, Behind: m.AAhead}
	}
	return table
}

func entrantSeat(s tournament.Standing) engine.Seat {
	return engine.Seat{Name: s.Name, Bot: s.Bot, Registered: s.Bot == ""}
}
