package bargain

import "github.com/parlor/parlor/engine"

// state is a position. Its lists are by seat, less one.
type state struct {
	Pool       items    `json:"pool"`
	Values     [2]items `json:"values"`          // In a view, zeros where they are hidden.
	Shares     [2]items `json:"shares,omitzero"` // Who gets what, under the offer that stands.
	OffersLeft int      `json:"offers_left"`
	Mover      int      `json:"mover"` // 0 once the game is over.
}

// outcome is the facts of the step that ends the game.
type outcome struct {
	Values [2]items `json:"values"`
}

var accept, walk = engine.Action{Name: "accept"}, engine.Action{Name: "walk"}

func offer(kept items) engine.Action { return engine.Action{Name: "offer", Args: kept.args()} }

func (s *state) hasOffer() bool { return s.Shares != [2]items{} }

func (s *state) ToAct() []int {
	if s.Mover == 0 {
		return nil
	}
	return []int{s.Mover}
}

func (s *state) Choices(int) (choices []engine.Choice) {
	if s.OffersLeft > 0 {
		// One choice stands for every offer, from none of each kind up to the whole pool.
		choices = append(choices, engine.Choice{Action: offer(items{}), Most: s.Pool.args()})
	}
	if s.hasOffer() {
		choices = append(choices, engine.Choice{Action: accept}, engine.Choice{Action: walk})
	}
	return choices
}

func (s *state) Default(int) engine.Action {
	if s.hasOffer() {
		return walk
	}
	return offer(s.Pool)
}

func (s *state) Play(table *engine.Table, seat int, action engine.Action) {
	switch action.Name {
	case "offer":
		kept, other := itemsOf(action.Args), 3-seat
		s.Shares[seat-1], s.Shares[other-1] = kept, s.Pool.without(kept)
		s.Mover, s.OffersLeft = other, s.OffersLeft-1
		return
	case "walk":
		s.Shares = [2]items{}
	}
	s.Mover = 0
	table.Announce("outcome", outcome{s.Values})
}

func (s *state) View(viewer int) any {
	seen := *s
	for i := range seen.Values {
		if i+1 != viewer && s.Mover != 0 {
			seen.Values[i] = items{}
		}
	}
	return &seen
}

func (s *state) Scores() []int {
	return []int{s.Shares[0].worth(s.Values[0]), s.Shares[1].worth(s.Values[1])}
}
