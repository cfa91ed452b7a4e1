package werewolf

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// pickOf returns the pick of the lowest-numbered living seat with a role, or 0.
func (s *state) pickOf(r role) int {
	if i := slices.IndexFunc(s.Players, func(p player) bool { return p.isAliveAs(r) }); i >= 0 {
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
		s.Opener = s.next(s.Opener, (*player).isAlive)
		s.Speaker, s.Round = s.Opener, 1
	}
}

// nextSpeaker ends a speech, and begins the vote after the last round of talk.
func (s *state) nextSpeaker(table *engine.Table) {
	if s.Speaker = s.next(s.Speaker, (*player).isAlive); s.Speaker == s.Opener {
		s.Round++
	}
	if s.Round > table.Options["talk_rounds"] {
		s.begin(voting)
	}
}

func (s *state) endVote(table *engine.Table) {
	s.LastVote = &verdict{Day: s.Day}
	votes := make([]int, len(s.Players))
	for _, seat := range s.seatsWhere((*player).isAlive) {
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

// endIfWon ends the game if a side has won, and reports whether it did.
func (s *state) endIfWon(table *engine.Table, daysHaveRunOut bool) bool {
	switch left := len(s.seatsWhere(func(p *player) bool { return p.isAliveAs(wolf) })); {
	case left == 0:
		s.Winner = village
	case 2*left >= len(s.seatsWhere((*player).isAlive)) || daysHaveRunOut:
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
