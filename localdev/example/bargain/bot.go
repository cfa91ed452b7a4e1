package bargain

import (
	"math/rand/v2"

	"github.com/parlor/parlor/engine"
)

// haggler asks for less as the offers run out, and gives up first what it values least.
func haggler(view *engine.View, _ *rand.Rand) engine.Action {
	s, err := engine.StateAs[state](view)
	if err != nil {
		return view.DefaultAction.Action
	}
	me := *view.You - 1
	values := s.Values[me]
	wanted := s.Pool.worth(values) * min(45+8*s.OffersLeft, 90) / 100
	if s.OffersLeft == 0 || s.Shares[me].worth(values) >= wanted {
		return accept
	}
	kept := s.Pool
	for {
		cheapest := -1
		for i, count := range kept {
			if count > 0 && (cheapest < 0 || values[i] < values[cheapest]) {
				cheapest = i
			}
		}
		if kept.worth(values)-values[cheapest] < wanted {
			return offer(kept)
		}
		kept[cheapest]--
	}
}
