package viewer

import (
	"errors"
	"fmt"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/match"
)

// foundGame is a game that has been found, and where.
type foundGame struct {
	// Summary's ID is the game's address here, and sessionID what its record says.
	engine.Summary
	sessionID string

	file   source
	number int
	offset int64

	// siblings has all the games of its file, itself too, if they are few enough to link to.
	siblings []*foundGame
}

func (e *foundGame) location() string { return fmt.Sprintf("%s, record %d", e.file.path, e.number) }

// read returns the whole record, under its players' names and its address here.
func (e *foundGame) read() (record *client.Record, err error) {
	err = e.file.read(func(text records.Text) error {
		record, err = text.ReadAt(e.offset)
		return err
	})
	if err != nil {
		return nil, err
	}
	if record.Session == nil || record.Session.ID != e.sessionID {
		return nil, errors.New("the file has changed, so start parlor view again")
	}
	match.NamerOf(e.file.path)(record)
	numberRepeatedNames(record.Session.Seats)
	record.Session.ID = e.ID
	return record, nil
}

// numberRepeatedNames numbers the seats of a player who holds several, as a match allows.
func numberRepeatedNames(seats []engine.Seat) {
	held := map[string]int{}
	for _, seat := range seats {
		held[seat.Name]++
	}
	for i, seat := range seats {
		if held[seat.Name] > 1 && !seat.Open {
			seats[i].Name = fmt.Sprintf("%s (seat %d)", seat.Name, seat.Seat)
		}
	}
}
