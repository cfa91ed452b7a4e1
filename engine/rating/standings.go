package rating

// Standings are a leaderboard's rows, in order.
type Standings []Standing

// Standing is a row, with what it needs to stay right when rows below it are taken out.
type Standing struct {
	Rating

	// AheadOfLater is like AheadOfNext, for a few of the rows after the next.
	AheadOfLater []float64 `json:"ahead_of_later,omitempty"`
}

// rowsCompared is how many of the rows below it each is compared with.
const rowsCompared = 3

func nextFew[Row any](rows []Row, i int) []Row { return rows[i+1 : min(i+1+rowsCompared, len(rows))] }

func newStanding(r Rating, chances []float64) Standing {
	if r.AheadOfNext = nil; len(chances) == 0 {
		return Standing{Rating: r}
	}
	r.AheadOfNext = &chances[0]
	return Standing{r, chances[1:]}
}

// Ratings is never nil.
func (s Standings) Ratings() []Rating {
	ratings := make([]Rating, len(s))
	for i, row := range s {
		ratings[i] = row.Rating
	}
	return ratings
}

// Without takes rows out with no new fit, and mends the others' ranks and chances.
func (s Standings) Without(hidden map[Player]bool, basis Basis) (kept Standings) {
	for i, row := range s {
		if hidden[row.Player] {
			continue
		}
		var known, chances []float64
		if row.AheadOfNext != nil {
			known = append([]float64{*row.AheadOfNext}, row.AheadOfLater...)
		}
		for j, below := range nextFew(s, i) {
			if j < len(known) && !hidden[below.Player] {
				chances = append(chances, known[j])
			}
		}
		kept = append(kept, newStanding(row.Rating, chances))
	}
	for i, r := range basis.number(kept.Ratings()) {
		kept[i].Rank = r.Rank
	}
	return kept
}
