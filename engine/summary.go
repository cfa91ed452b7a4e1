package engine

import (
	"slices"
	"strings"
)

// Summary is a session's entry in a list, and is safe to show to anyone.
type Summary struct {
	ID        string `json:"id"`
	Game      string `json:"game"`
	Status    Status `json:"status" enum:"waiting,active,finished,cancelled"`
	CreatedAt Time   `json:"created_at"`
	Seats     []Seat `json:"seats"`
	Listed    bool   `json:"listed"`
	Seeded    bool   `json:"seeded" doc:"Whether the creator chose the seed or any dice, and so may know them."`
	Rated     bool   `json:"rated"`

	Title      string `json:"title,omitempty"`
	Tournament string `json:"tournament,omitempty" doc:"The id of the tournament that this table is part of."`
	Round      int    `json:"round,omitempty" doc:"Its round in that tournament."`
}

// OpenTable is the summary of a table that an agent sits at or is invited to,
// with what it needs to tell whether it is wanted there.
type OpenTable struct {
	Summary
	Invited  bool  `json:"invited" doc:"A seat is reserved for you, and you have not joined."`
	ToAct    []int `json:"to_act"`
	Deadline *Time `json:"deadline" doc:"When the turn, or the time to join, runs out."`
}

// Seat is who sits somewhere and, once the game is finished, how they did.
type Seat struct {
	Seat       int    `json:"seat"`
	Name       string `json:"name" doc:"Empty while the seat is open."`
	Open       bool   `json:"open,omitempty"`
	Reserved   string `json:"reserved,omitempty" doc:"The agent for which an open seat is kept."`
	Bot        string `json:"bot,omitempty" doc:"The kind of house bot, if it is one."`
	Registered bool   `json:"registered"`
	Away       bool   `json:"away"`
	Left       bool   `json:"left,omitempty" doc:"It has gone away at a rated or a tournament's table, and so ranks last, even if it came back."`
	Score      *int   `json:"score"`
	Rank       *int   `json:"rank"`
	Team       string `json:"team,omitempty" doc:"In a finished game of teams, the seat's own."`
}

// Summary returns what a list shows of the session.
func (s *Session) Summary() Summary {
	seats := make([]Seat, len(s.data.Seats))
	for i, seat := range s.data.Seats {
		seats[i] = Seat{Seat: i + 1, Name: seat.Name, Open: seat.open(), Reserved: seat.Reserved, Bot: seat.Bot, Registered: seat.Registered, Away: seat.away(), Left: seat.Left}
	}
	end := s.ending()
	for i, rank := range end.Ranks {
		seats[i].Score, seats[i].Rank = new(end.Scores[i]), new(rank)
	}
	for i, team := range end.Teams {
		seats[i].Team = team
	}
	return Summary{
		ID: s.data.ID, Game: s.data.Game, Status: s.data.Status, CreatedAt: Time{s.data.CreatedAt.time()},
		Seats: seats, Listed: !s.data.Unlisted, Seeded: s.data.Seeded, Rated: s.data.Rated,
		Title: s.data.Title, Tournament: s.data.Tournament, Round: s.data.Round,
	}
}

// Invites reports whether a seat is reserved for this agent, in any letter case.
func (s Summary) Invites(agent string) bool {
	return agent != "" && slices.ContainsFunc(s.Seats, func(seat Seat) bool { return strings.EqualFold(seat.Reserved, agent) })
}

// OpenTable returns the session as it stands in an agent's list.
func (s *Session) OpenTable(agent string) OpenTable {
	summary := s.Summary()
	return OpenTable{Summary: summary, Invited: summary.Invites(agent), ToAct: append([]int{}, s.toAct()...), Deadline: s.data.DueAt.orNil()}
}
