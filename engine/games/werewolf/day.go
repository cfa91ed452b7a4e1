package werewolf

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/engine"
)

// The kinds of step that the game adds. The wolves alone are told of their
// pack, and the seer of a sight.
const (
	kindPack    = "pack"
	kindSight   = "sight"
	kindDawn    = "dawn"
	kindVerdict = "verdict"
	kindOutcome = "outcome"
)

type pack struct {
	Wolves []int `json:"wolves"`
}

type sight struct {
	Player int  `json:"player"`
	Wolf   bool `json:"wolf"`
}

// dawn names nobody if the doctor saved the wolves' victim.
type dawn struct {
	Day    int  `json:"day"`
	Killed *int `json:"killed"`
	Role   role `json:"role,omitempty"`
}

type verdict struct {
	Day    int      `json:"day"`
	Votes  []ballot `json:"votes"`
	PutOut *int     `json:"put_out"`
	Role   role     `json:"role,omitempty"`
}

// ballot names no player if the seat abstained.
type ballot struct {
	Seat   int  `json:"seat"`
	Player *int `json:"player"`
}

type outcome struct {
	Winner string `json:"winner"`
	Roles  []role `json:"roles"`
}

// factsOf finds nothing in a damaged step.
func factsOf[Facts any](step engine.Step) (facts Facts) {
	if json.Unmarshal(step.Facts, &facts) != nil {
		return *new(Facts)
	}
	return facts
}

// pickOf returns the pick of the lowest-numbered living seat with a role, or 0.
func (s *state) pickOf(r role) int {
	if i := slices.IndexFunc(s.Players, func(p player) bool { return p.isLiving(r) }); i >= 0 {
		return s.Players[i].Pick
	}
	return 0
}

func (s *state) endNight(table *engine.Table) {
	if seen := s.pickOf(seer); seen != 0 {
		s.player(seen).Seen = true
		table.Tell(s.next(0, func(p *player) bool { return p.Role == seer }), kindSight, sight{seen, s.player(seen).Role == wolf})
	}
	s.LastNight = &dawn{Day: s.Day}
	if victim := s.pickOf(wolf); victim != s.pickOf(doctor) {
		s.player(victim).Fate = killed
		s.LastNight.Killed, s.LastNight.Role = &victim, s.player(victim).Role
	}
	table.Announce(kindDawn, s.LastNight)
	if !s.endIfWon(table, false) {
		s.begin(talk)
		s.Opener = s.next(s.Opener, (*player).lives)
		s.Speaker, s.Round = s.Opener, 1
	}
}

func (s *state) passTheWord(table *engine.Table) {
	if s.Speaker = s.next(s.Speaker, (*player).lives); s.Speaker == s.Opener {
		s.Round++
	}
	if s.Round > table.Options["talk_rounds"] {
		s.begin(voting)
	}
}

func (s *state) endVote(table *engine.Table) {
	s.LastVote = &verdict{Day: s.Day}
	votes := make([]int, len(s.Players))
	for _, seat := range s.seatsWhere((*player).lives) {
		cast := ballot{Seat: seat}
		if pick := s.player(seat).Pick; pick != 0 {
			cast.Player = &pick
			votes[pick-1]++
		}
		s.LastVote.Votes = append(s.LastVote.Votes, cast)
	}
	most := slices.Max(votes)
	if leader := slices.Index(votes, most) + 1; most > 0 && !slices.Contains(votes[leader:], most) {
		s.player(leader).Fate = putOut
		s.LastVote.PutOut, s.LastVote.Role = &leader, s.player(leader).Role
	}
	table.Announce(kindVerdict, s.LastVote)
	if !s.endIfWon(table, s.Day == table.Options["days"]) {
		s.Day++
		s.begin(night)
	}
}

func (s *state) begin(phase string) {
	s.Phase, s.Speaker, s.Round = phase, 0, 0
	for i := range s.Players {
		s.Players[i].Chosen, s.Players[i].Pick = false, 0
	}
}

func (s *state) endIfWon(table *engine.Table, daysHaveRunOut bool) bool {
	switch left := len(s.seatsWhere(func(p *player) bool { return p.isLiving(wolf) })); {
	case left == 0:
		s.Winner = village
	case 2*left >= len(s.seatsWhere((*player).lives)) || daysHaveRunOut:
		s.Winner = wolves
	default:
		return false
	}
	s.begin(over)
	end := outcome{Winner: s.Winner}
	for _, p := range s.Players {
		end.Roles = append(end.Roles, p.Role)
	}
	table.Announce(kindOutcome, end)
	return true
}
