package engine

import "time"

// Cancel ends a session that is still waiting. Any other is returned as it is,
// with no steps.
func (s *Session) Cancel(now time.Time) (*Session, []RawStep) {
	if s.data.Status != Waiting {
		return s, nil
	}
	d := s.draft(now)
	d.end(Cancelled)
	return d.Session, d.steps
}

func (d *draft) end(status Status) {
	d.data.Status, d.data.EndedAt, d.data.DueAt = status, d.data.UpdatedAt, 0
	d.data.Lag.Opened = d.data.Lag.Latest
	d.resetChatLimits()
	d.add(Step{Kind: KindEnd, Facts: mustJSON(d.ending())})
}

// ending is the facts of the step that ends a session.
type ending struct {
	Status Status   `json:"status"`
	Scores []int    `json:"scores"`
	Ranks  []int    `json:"ranks"`
	Teams  []string `json:"teams,omitempty"`
	Left   []int    `json:"left,omitempty"` // The seats that rank last for having gone away.

	CalledOff bool `json:"called_off,omitempty"` // Its tournament was cancelled before it began.
}

// ending returns how the session ended. It has no scores unless the game is finished.
func (s *Session) ending() ending {
	end := ending{Status: s.data.Status, Scores: []int{}}
	end.CalledOff = s.data.Status == Cancelled && s.data.Tournament != "" // Such a table starts whoever has come.
	if s.data.Status == Finished {
		end.Scores = s.state.Scores()
		for i, seat := range s.data.Seats {
			if seat.Left {
				end.Left = append(end.Left, i+1)
			}
		}
		if teamed, ok := s.state.(Teamed); ok {
			end.Teams = teamed.Teams()
		}
	}
	end.Ranks = Ranks(end.Scores, end.Left)
	return end
}
