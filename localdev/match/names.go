package match

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/client"
)

// name writes into a record who sat where, which the table itself was never told.
func name(record *client.Record, game outcome, field []Player) {
	record.PlayedBy = nil
	for i, seat := range game.Seats {
		record.Session.Seats[i].Name = field[seat.Player].Name
		record.PlayedBy = append(record.PlayedBy, field[seat.Player].Seat)
	}
}

// NamerOf returns what names the players of a record read from a file. It does
// nothing unless the file is in a match's folder from before records had names.
func NamerOf(path string) func(*client.Record) {
	deal := sync.OnceValues(func() ([]Player, []outcome) { return dealOf(path) })
	return func(record *client.Record) {
		if record == nil || record.Session == nil || record.PlayedBy != nil {
			return
		}
		field, games := deal()
		i := slices.IndexFunc(games, func(game outcome) bool { return game.Session == record.Session.ID })
		if i >= 0 && games[i].fits(len(record.Session.Seats), len(field)) {
			name(record, games[i], field)
		}
	}
}

// dealOf reads what a match's folder says of one of its files of records. A
// record stands without its folder, so whatever is missing there is passed over.
func dealOf(path string) (field []Player, games []outcome) {
	if filepath.Ext(path) != ".jsonl" {
		return nil, nil
	}
	var s settings
	out := filepath.Join(filepath.Dir(path), "..")
	if found, _ := load(filepath.Join(out, aMatch.settingsFile()), &s); found {
		_, _ = load(filepath.Join(out, "deals", strings.TrimSuffix(filepath.Base(path), ".jsonl")+".json"), &games)
	}
	return s.Players, games
}
