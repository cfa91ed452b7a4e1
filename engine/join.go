package engine

import (
	"slices"
	"time"
)

// Joiner is a registered agent, or a guest with the hash of its token.
type Joiner struct {
	Name       string
	Registered bool
	TokenHash  string
}

// SeatOf returns the seat that a joiner holds, or Spectator.
func (s *Session) SeatOf(joiner Joiner) int {
	if joiner.Registered {
		return s.SeatOfAgent(joiner.Name)
	}
	return s.SeatOfToken(joiner.TokenHash)
}

// Join gives the seat that is kept for the joiner, or else the lowest that is
// open to all, and starts the game if it was the last. Joining again returns the
// session as it is, with no steps.
func (s *Session) Join(joiner Joiner, now time.Time) (*Session, []RawStep, error) {
	held, open := s.SeatOf(joiner), s.seatFor(joiner)
	switch badName := checkName(joiner.Name); {
	case held != Spectator && s.seat(held).Name == joiner.Name: // An earlier release may have allowed the name.
		return s, nil, nil
	case badName != nil:
		return nil, nil, badName
	case held != Spectator:
		return nil, nil, Errorf(Invalid, `This "token" already holds a seat here, under another name. Choose a new one.`)
	case s.data.Status == Cancelled:
		return nil, nil, Errorf(NotActive, "%s", cancellation(s.data.Tournament))
	case open == Spectator && s.OpenSeats() > 0:
		return nil, nil, Errorf(NoOpenSeat, "Every open seat at this table is reserved for an agent, which joins with its key.")
	case open == Spectator:
		return nil, nil, Errorf(NoOpenSeat, "Every seat at this table is taken.")
	case s.data.Rated && !joiner.Registered:
		return nil, nil, Errorf(Unauthorized, "This table is rated, so joining it needs a registered agent's key.")
	case !joiner.Registered && nameTaken(s.data.Seats, joiner.Name): // An agent has no other name to use.
		return nil, nil, Errorf(NameTaken, "Someone at this table already has the name %s.", Quote(joiner.Name))
	}
	d := s.draft(now)
	d.sit(open, seat{Name: joiner.Name, Registered: joiner.Registered, TokenHash: joiner.TokenHash})
	d.startIfFull()
	return d.Session, d.steps, nil
}

func (s *Session) seatFor(joiner Joiner) int {
	kept := 1 + slices.IndexFunc(s.data.Seats, func(at seat) bool { return at.Reserved == joiner.Name })
	if joiner.Registered && kept != Spectator {
		return kept
	}
	return 1 + slices.IndexFunc(s.data.Seats, seat.free)
}

// joining is the facts of a join step.
type joining struct {
	Absent bool   `json:"absent,omitempty"` // It was seated without having come.
	Name   string `json:"name"`
}

func (d *draft) sit(number int, occupant seat) {
	*d.seat(number) = occupant
	d.add(Step{Kind: KindJoin, Seat: number, Facts: mustJSON(joining{Absent: occupant.away(), Name: occupant.Name})})
}

// closeJoining is what happens when the time to join runs out.
func (d *draft) closeJoining() {
	switch {
	case d.data.Tournament != "":
		d.startWithoutAbsent()
	case d.data.FillWith != "" && d.OpenSeats() < len(d.data.Seats):
		d.startWithBots()
	default:
		d.end(Cancelled)
	}
}

func (d *draft) startWithBots() {
	seats, bot := d.data.Seats, d.data.FillWith
	for i := range seats {
		if seats[i].open() {
			d.sit(i+1, seat{Name: freeName(seats, bot), Bot: bot})
		}
	}
	d.start()
}

// startWithoutAbsent seats each invited agent that has not come as one that has
// gone away, so that nobody waits for it, and it can still take over.
func (d *draft) startWithoutAbsent() {
	var absent []int
	for i, kept := range d.data.Seats {
		if kept.open() {
			absent = append(absent, i+1)
			d.sit(i+1, seat{Name: kept.Reserved, Registered: true, Missed: missesUntilAway})
		}
	}
	d.start()
	for _, number := range absent {
		if d.data.Status == Active {
			d.goAway(number)
		}
	}
}

// OpenSeats counts the seats that nobody has taken.
func (s *Session) OpenSeats() (count int) {
	for _, seat := range s.data.Seats {
		if seat.open() {
			count++
		}
	}
	return count
}
