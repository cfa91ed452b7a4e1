package match

import (
	"path/filepath"
	"slices"
	"strings"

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
	var (
		s     settings
		games []outcome
	)
	if dir := filepath.Dir(path); filepath.Ext(path) == ".jsonl" {
		// A record stands without its folder, so whatever is missing there is passed over.
		if found, _ := load(filepath.Join(dir, "..", settingsFile), &s); found {
			_, _ = load(filepath.Join(dir, "..", "deals", strings.TrimSuffix(filepath.Base(path), "l")), &games)
		}
	}
	return func(record *client.Record) {
		if record == nil || record.Session == nil || record.PlayedBy != nil {
			return
		}
		i := slices.IndexFunc(games, func(game outcome) bool { return game.Session == record.Session.ID })
		if i >= 0 && games[i].fits(len(record.Session.Seats), len(s.Players)) {
			name(record, games[i], s.Players)
		}
	}
}
