package werewolf

import "cmp"

// view is a position as one seat, or a spectator, may see it.
type view struct {
	Day       int          `json:"day"`
	Phase     string       `json:"phase"`
	TalkRound int          `json:"talk_round"` // 0 outside the talk.
	Players   []seenPlayer `json:"players"`

	// Sights is empty for all but the seer.
	Sights []sight `json:"sights"`

	LastNight *dawn    `json:"last_night"`
	LastVote  *verdict `json:"last_vote"`
	Winner    *string  `json:"winner"`
}

type seenPlayer struct {
	Seat   int    `json:"seat"`
	Status string `json:"status"`
	Role   *role  `json:"role"` // Nil if the viewer does not know it.
}

func (s *state) View(viewer int) any {
	v := &view{Day: s.Day, Phase: s.Phase, TalkRound: s.Round, Sights: []sight{}, LastNight: s.LastNight, LastVote: s.LastVote}
	if s.Phase == over {
		v.Winner = new(s.Winner)
	}
	var own role
	if viewer >= 1 && viewer <= len(s.Players) {
		own = s.player(viewer).Role
	}
	v.Players = make([]seenPlayer, len(s.Players))
	for i, p := range s.Players {
		v.Players[i] = seenPlayer{Seat: i + 1, Status: cmp.Or(p.Fate, alive)}
		if s.Phase == over || !p.isAlive() || i+1 == viewer || (own == wolf && p.Role == wolf) {
			v.Players[i].Role = new(p.Role)
		}
		if own == seer && p.Seen {
			v.Sights = append(v.Sights, sight{Player: i + 1, Wolf: p.Role == wolf})
		}
	}
	return v
}

// roleOf returns "" if the viewer does not know a seat's role.
func (v *view) roleOf(seat int) role {
	if known := v.Players[seat-1].Role; known != nil {
		return *known
	}
	return ""
}
