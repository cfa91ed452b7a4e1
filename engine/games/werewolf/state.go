package werewolf

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// The phases.
const (
	night  = "night"
	talk   = "talk"
	voting = "vote"
	over   = "over"
)

// The actions, and the name of their argument.
const (
	target    = "target"
	speak     = "speak"
	vote      = "vote"
	abstain   = "abstain"
	playerArg = "player"
)

// A player's status.
const (
	alive  = "alive"
	killed = "killed"
	putOut = "put_out"
)

type state struct {
	Day     int      `json:"day"`
	Phase   string   `json:"phase"`
	Players []player `json:"players"`

	// Opener speaks first today, and Speaker is to speak now, in round Round.
	Opener  int `json:"opener,omitempty"`
	Speaker int `json:"speaker,omitempty"`
	Round   int `json:"round,omitempty"`

	LastNight *dawn    `json:"last_night,omitempty"`
	LastVote  *verdict `json:"last_vote,omitempty"`
	Winner    string   `json:"winner,omitempty"`
}

type player struct {
	Role role   `json:"role"`
	Fate string `json:"fate,omitempty"` // Empty while it lives.
	Seen bool   `json:"seen,omitempty"` // By the seer.

	// Chosen is set once it has moved tonight or in this vote. Pick is then
	// the seat that it named, or 0.
	Chosen bool `json:"chosen,omitempty"`
	Pick   int  `json:"pick,omitempty"`
}

func (p *player) isAlive() bool { return p.Fate == "" }

func (p *player) isAliveAs(r role) bool { return p.isAlive() && p.Role == r }

func (s *state) player(seat int) *player { return &s.Players[seat-1] }

func (s *state) seatsWhere(fits func(*player) bool) []int {
	seats := make([]int, 0, len(s.Players))
	for i := range s.Players {
		if fits(&s.Players[i]) {
			seats = append(seats, i+1)
		}
	}
	return seats
}

// next returns the first seat that fits after the given one, wrapping round.
func (s *state) next(after int, fits func(*player) bool) int {
	seats := s.seatsWhere(fits)
	return seats[max(0, slices.IndexFunc(seats, func(seat int) bool { return seat > after }))]
}

// Clone shares the last night and vote, which are never changed.
func (s *state) Clone() engine.State {
	clone := *s
	clone.Players = slices.Clone(s.Players)
	return &clone
}

func (s *state) ToAct() []int {
	switch s.Phase {
	case over:
		return nil
	case talk:
		return []int{s.Speaker}
	}
	return s.seatsWhere(func(p *player) bool { return p.isAlive() && !p.Chosen })
}

// Choices are the same for every role, so that no refusal can tell them apart.
func (s *state) Choices(seat int) []engine.Choice {
	if s.Phase == talk {
		return []engine.Choice{{Action: engine.Action{Name: speak}}}
	}
	name, choices := target, make([]engine.Choice, 0, len(s.Players))
	if s.Phase == voting {
		name = vote
	}
	for _, other := range s.seatsWhere((*player).isAlive) {
		if other != seat {
			choices = append(choices, engine.Choice{Action: actionAgainst(name, other), Secret: true})
		}
	}
	if s.Phase == voting {
		choices = append(choices, engine.Choice{Action: engine.Action{Name: abstain}, Secret: true})
	}
	return choices
}

func actionAgainst(action string, seat int) engine.Action {
	return engine.Action{Name: action, Args: engine.Args{playerArg: seat}}
}

func (s *state) Default(seat int) engine.Action {
	switch s.Phase {
	case talk:
		return engine.Action{Name: speak}
	case voting:
		return engine.Action{Name: abstain}
	}
	isWolf := s.player(seat).Role == wolf
	return actionAgainst(target, s.next(seat, func(p *player) bool { return p.isAlive() && (!isWolf || p.Role != wolf) }))
}

func (s *state) WhyNot(_ int, action string) string {
	if !slices.Contains([]string{target, speak, vote, abstain}, action) {
		return ""
	}
	return "the phase is " + s.Phase + " (" + phaseGists[s.Phase] + ")"
}

func (s *state) Voice(seat int) engine.Voice {
	switch p := s.player(seat); {
	case !p.isAlive():
		return engine.Voice{Muted: "you are out of the game until it ends"}
	case s.Phase != night:
		return engine.Voice{}
	case p.Role == wolf:
		return engine.Voice{Private: true, HeardBy: s.seatsWhere(func(p *player) bool { return p.Role == wolf })}
	}
	return engine.Voice{Private: true}
}

func (s *state) Play(table *engine.Table, seat int, action engine.Action) {
	if s.Phase == talk {
		s.nextSpeaker(table)
		return
	}
	s.player(seat).Chosen, s.player(seat).Pick = true, action.Args[playerArg]
	switch {
	case len(s.ToAct()) > 0:
	case s.Phase == night:
		s.endNight(table)
	default:
		s.endVote(table)
	}
}

func (s *state) Teams() []string {
	teams := make([]string, len(s.Players))
	for i, p := range s.Players {
		teams[i] = p.Role.team()
	}
	return teams
}

func (s *state) Scores() []int {
	scores := make([]int, len(s.Players))
	for i, team := range s.Teams() {
		if team == s.Winner {
			scores[i] = 1
		}
	}
	return scores
}
