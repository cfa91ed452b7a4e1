package engine

import (
	"cmp"
	"slices"
	"time"
)

// Status is where a session is in its life.
type Status string

// A session waits until no seat is open, is active, and then is finished. One
// that never fills is cancelled.
const (
	Waiting   Status = "waiting"
	Active    Status = "active"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Ended reports whether no more moves will be made.
func (s Status) Ended() bool { return s == Finished || s == Cancelled }

// Spectator stands in for the seat of a viewer who has none.
const Spectator = 0

// Session is one table at one moment, secrets and all. It never changes: each
// step returns a new one, so it can be shared freely. Only View and Show let
// anything of the play out.
type Session struct {
	game  Game
	state State // Nil until the game starts.
	data  snapshot

	commitment string // Kept, since every view shows it.
}

// snapshot is the stored part of a session that belongs to the engine. All of
// it is bounded, so that a late move costs what an early one does.
type snapshot struct {
	ID           string         `json:"id"`
	Title        string         `json:"title,omitempty"`
	Tournament   string         `json:"tournament,omitempty"`
	Round        int            `json:"round,omitempty"`
	Game         string         `json:"game"`
	RulesVersion int            `json:"rules"`
	Options      map[string]int `json:"options"`
	TurnSeconds  int            `json:"turn_seconds"`
	Talk         Talk           `json:"talk"`
	Unlisted     bool           `json:"unlisted,omitempty"`
	HideSeed     bool           `json:"hide_seed,omitempty"`
	Seeded       bool           `json:"seeded,omitempty"`
	Rated        bool           `json:"rated,omitempty"`
	Removed      bool           `json:"removed,omitempty"`
	FillWith     string         `json:"fill_with,omitempty"`
	Seed         string         `json:"seed"`
	Fixed        map[string]int `json:"dice,omitempty"`

	Status    Status `json:"status"`
	Seq       int    `json:"seq"`
	Turn      int    `json:"turn"`
	Moves     int    `json:"moves"`
	CreatedAt millis `json:"created"`
	UpdatedAt millis `json:"updated"`
	EndedAt   millis `json:"ended,omitempty"`
	DueAt     millis `json:"deadline,omitempty"`

	Seats  []seat    `json:"seats"`
	Recent []message `json:"chat,omitempty"`

	// Asides are the recent messages that the game kept private, and AsideCount
	// counts all that there have been.
	Asides     []message `json:"asides,omitempty"`
	AsideCount int       `json:"aside_count,omitempty"`

	Removals []removal `json:"removals,omitempty"`
	Lag      clockLag  `json:"lag,omitzero"`

	Restored *restored `json:"restored,omitempty"`
}

type seat struct {
	Name       string `json:"name,omitempty"` // Empty while the seat is open.
	Bot        string `json:"bot,omitempty"`
	Registered bool   `json:"registered,omitempty"`
	TokenHash  string `json:"token,omitempty"`
	Reserved   string `json:"reserved,omitempty"` // The agent for which an open seat is kept.

	Missed   int       `json:"missed,omitempty"` // Deadlines missed in a row.
	Left     bool      `json:"left,omitempty"`   // It has gone away at a table where that costs its place.
	LastMove *lastMove `json:"move,omitempty"`

	Said    int    `json:"said,omitempty"`    // Messages in this turn.
	SaidKey string `json:"key,omitempty"`     // A hash of the latest Idempotency-Key,
	SaidSeq int    `json:"key_seq,omitempty"` // and the journal's entry that it made.

	ReadTo int `json:"read,omitempty"`   // The seq of its latest move that had chat before it.
	Unread int `json:"unread,omitempty"` // Later messages for it that are no longer Recent.
	Heard  int `json:"heard,omitempty"`  // Asides that other seats have said to it.
}

// missesUntilAway is how many deadlines in a row a seat may miss before the
// table stops waiting for it.
const missesUntilAway = 3

func (s seat) open() bool { return s.Name == "" }
func (s seat) free() bool { return s.open() && s.Reserved == "" }
func (s seat) away() bool { return s.Missed >= missesUntilAway }

// ID returns the session's id.
func (s *Session) ID() string { return s.data.ID }

// Seq returns the number of the newest step.
func (s *Session) Seq() int { return s.data.Seq }

// Turn returns the number of the present decision, or 0 before the start.
func (s *Session) Turn() int { return s.data.Turn }

// Status returns where the session is in its life.
func (s *Session) Status() Status { return s.data.Status }

// Deadline returns when the present turn, or the time to join, runs out. It
// means nothing once the session has ended.
func (s *Session) Deadline() time.Time { return s.data.DueAt.time() }

// TurnBegan returns the time of the step that opened the present turn. It means
// nothing unless the session is active.
func (s *Session) TurnBegan() time.Time {
	return (s.data.DueAt + s.data.Lag.Opened).plusSeconds(-s.data.TurnSeconds).time()
}

// WakeAt returns when the session's alarm should ring. No deadline can come before it,
// whatever is played meanwhile, so a move never has to change the alarm.
func (s *Session) WakeAt(now time.Time) time.Time {
	if s.data.Status.Ended() {
		return millisOf(now).time()
	}
	return min(s.data.DueAt, millisOf(now).plusSeconds(s.data.TurnSeconds)).time()
}

// IsToAct reports whether a seat has a move to make.
func (s *Session) IsToAct(seat int) bool { return slices.Contains(s.toAct(), seat) }

// SeatOfToken returns the seat whose token has this hash, or Spectator.
func (s *Session) SeatOfToken(hash string) int {
	return 1 + slices.IndexFunc(s.data.Seats, func(at seat) bool { return hash != "" && at.TokenHash == hash })
}

// SeatOfAgent returns the seat of a registered agent, or Spectator.
func (s *Session) SeatOfAgent(name string) int {
	return 1 + slices.IndexFunc(s.data.Seats, func(at seat) bool { return at.Registered && at.Name == name })
}

// Agents returns the registered agents that sit here, or are invited.
func (s *Session) Agents() (names []string) {
	for _, at := range s.data.Seats {
		if at.Registered || at.Reserved != "" {
			names = append(names, cmp.Or(at.Reserved, at.Name))
		}
	}
	return names
}

// IsRemoved reports whether the operator has taken the record down.
func (s *Session) IsRemoved() bool { return s.data.Removed }

// punishesLeaving reports whether a seat that goes away ranks last. Its defaults
// could otherwise earn it a rating or a place that it never played for.
func (s *Session) punishesLeaving() bool { return s.data.Rated || s.data.Tournament != "" }

func (s *Session) toAct() []int {
	if s.data.Status != Active {
		return nil
	}
	return s.state.ToAct()
}

func (s *Session) seat(number int) *seat { return &s.data.Seats[number-1] }

func (s *Session) hasSeat(number int) bool { return number >= 1 && number <= len(s.data.Seats) }
