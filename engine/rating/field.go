package rating

// Field is all the tallies of one game, with the players numbered to save memory.
type Field struct {
	Players []Tally // Each one's own.
	Pairs   []Pair  // No two are of the same players.
}

// Pair is the tally of two players, which are indexes of Field.Players.
type Pair struct {
	A      int32 `json:"a"`
	B      int32 `json:"b"`
	Wins   int   `json:"w,omitempty"`
	Losses int   `json:"l,omitempty"`
}

func (p Pair) evidence() int { return p.Wins + p.Losses }

func fieldOf(tallies []Tally) (f Field) {
	numbers := map[Player]int32{}
	number := func(player Player) int32 {
		if _, known := numbers[player]; !known {
			numbers[player], f.Players = int32(len(f.Players)), append(f.Players, Tally{A: player, B: player})
		}
		return numbers[player]
	}
	for _, t := range tallies {
		if a, b := number(t.A), number(t.B); a == b {
			f.Players[a] = t
		} else {
			f.Pairs = append(f.Pairs, Pair{a, b, t.Wins, t.Losses})
		}
	}
	return f
}

// Fit rates the field against the anchor. Hidden players get no row, but their
// results count in the others'. The field is not changed.
func (f Field) Fit(anchor Player, basis Basis, hidden map[Player]bool) Standings {
	m := newModel(f, anchor, basis)
	m.fit()
	return m.standings(basis, hidden, m.variances)
}
