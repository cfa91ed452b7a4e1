package rating

import (
	"cmp"
	"math"
	"slices"
)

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

func rowsBelow[Row any](rows []Row, i int) []Row { return rows[i+1 : min(i+1+rowsCompared, len(rows))] }

func newStanding(r Rating, chances []float64) Standing {
	if r.AheadOfNext = nil; len(chances) == 0 {
		return Standing{Rating: r}
	}
	r.AheadOfNext = &chances[0]
	return Standing{r, chances[1:]}
}

// Ratings returns the rows' ratings. It is never nil.
func (s Standings) Ratings() []Rating {
	ratings := make([]Rating, len(s))
	for i, row := range s {
		ratings[i] = row.Rating
	}
	return ratings
}

// Without returns the standings less the hidden players, with the others' ranks and
// chances corrected. It makes no new fit.
func (s Standings) Without(hidden map[Player]bool, basis Basis) (kept Standings) {
	for i, row := range s {
		if hidden[row.Player] {
			continue
		}
		var known, chances []float64
		if row.AheadOfNext != nil {
			known = append([]float64{*row.AheadOfNext}, row.AheadOfLater...)
		}
		for j, below := range rowsBelow(s, i) {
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

// standings returns the rows of a fitted model. It puts them in order first, so that it
// needs the variance of a gap only between rows that are close.
func (m *model) standings(basis Basis, hidden map[Player]bool, variances func([]contrast) []float64) Standings {
	spread := spreadOf(m.players)
	ratings, numbers := make([]Rating, 0, len(m.players)), make(map[Player]int32, len(m.players))
	for i, own := range m.players {
		if own.Games > 0 && !hidden[own.A] {
			ratings, numbers[own.A] = append(ratings, m.ratingOf(int32(i), basis, spread)), int32(i)
		}
	}
	slices.SortFunc(ratings, func(a, b Rating) int { return cmp.Or(basis.compare(a, b), ComparePlayers(a.Player, b.Player)) })

	var fromAnchor, gaps []contrast
	for i, r := range basis.number(ratings) {
		fromAnchor = append(fromAnchor, contrast{numbers[r.Player], 0})
		for _, below := range rowsBelow(ratings, i) {
			gaps = append(gaps, contrast{numbers[r.Player], numbers[below.Player]})
		}
	}
	var rowVariances, chances []float64
	if basis == ByMeanScore {
		rowVariances, chances = variances(fromAnchor), m.chancesByMean(gaps, spread)
	} else {
		rowVariances = variances(append(fromAnchor, gaps...))
		for i, gap := range gaps {
			chances = append(chances, chanceAhead(m.strength[gap.a]-m.strength[gap.b], rowVariances[len(ratings)+i]))
		}
	}

	standings := make(Standings, len(ratings))
	for i, r := range ratings {
		value, halfWidth := m.elo(numbers[r.Player]), z95*eloPerLogit*math.Sqrt(rowVariances[i])
		r.CI95 = [2]float64{round(value-halfWidth, 10), round(value+halfWidth, 10)}
		few := len(rowsBelow(ratings, i))
		standings[i], chances = newStanding(r, chances[:few]), chances[few:]
	}
	return standings
}

func (m *model) elo(player int32) float64 { return anchorRating + eloPerLogit*m.strength[player] }

func (m *model) ratingOf(player int32, basis Basis, spread spread) Rating {
	own := m.players[player]
	score := spread.meanScore(own)
	r := Rating{
		Player: own.A, Rating: round(m.elo(player), 10), Games: own.Games, MeanScore: round(score.mean, 100),
		Provisional: m.stageOf(player) == m.provisional,
		Margin:      own.Margins.margin(spread.margins), HouseMargin: own.HouseMargins.margin(spread.houseMargins),
	}
	if basis == ByMeanScore { // Here the anchor's own figure has to be measured too.
		r.MeanScoreCI95, r.Provisional = score.ci95(), r.Provisional || own.Games < settledGames
	}
	return r
}

// chancesByMean returns, for each gap, the chance that a's true mean score is above b's.
func (m *model) chancesByMean(gaps []contrast, spread spread) (chances []float64) {
	games := make([]float64, len(m.players))
	for _, l := range m.links {
		games[l.a] += float64(l.games)
		games[l.b] += float64(l.games)
	}
	for _, gap := range gaps {
		a, b, shared := spread.meanScore(m.players[gap.a]), spread.meanScore(m.players[gap.b]), 0.0
		if l := m.between(gap); l.games > 0 {
			shared = float64(l.games) / math.Sqrt(games[gap.a]*games[gap.b])
		}
		chances = append(chances, chanceAhead(a.mean-b.mean, a.varianceFrom(b, shared)))
	}
	return chances
}

// chanceAhead returns the chance that a lead, measured with this variance, is truly above zero.
func chanceAhead(lead, variance float64) float64 {
	return round(math.Erfc(-lead/math.Sqrt(2*variance))/2, 1000)
}
