package match

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/client"
)

// nameSeats writes into a record who sat where, which the table itself was never told.
func nameSeats(record *client.Record, game outcome, field []Player) {
	record.PlayedBy = nil
	for i, seat := range game.Seats {
		record.Session.Seats[i].Name = field[seat.Player].Name
		record.PlayedBy = append(record.PlayedBy, field[seat.Player].Seat)
	}
}

// NamerOf returns a function that fills in the players' names in the records of a file. It
// does nothing unless the file is in a match's folder, and from before records had names.
func NamerOf(path string) func(*client.Record) {
	deal := sync.OnceValues(func() ([]Player, []outcome) { return dealOf(path) })
	return func(record *client.Record) {
		if record == nil || record.Session == nil || record.PlayedBy != nil {
			return
		}
		field, games := deal()
		i := slices.IndexFunc(games, func(game outcome) bool { return game.Session == record.Session.ID })
		if i >= 0 && games[i].fits(len(record.Session.Seats), len(field)) {
			nameSeats(record, games[i], field)
		}
	}
}

// dealOf returns the players and outcomes that a match's folder has for one of its files
// of records. A record is sound without its folder, so a missing file is no error.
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
