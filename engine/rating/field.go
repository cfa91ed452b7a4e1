package rating

import (
	"cmp"
	"math"
	"slices"
)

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

// standings finds the order first, so as to ask only about rows that are close in it.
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
		for _, below := range nextFew(ratings, i) {
			gaps = append(gaps, contrast{numbers[r.Player], numbers[below.Player]})
		}
	}
	var doubts, chances []float64
	if basis == ByMeanScore {
		doubts, chances = variances(fromAnchor), m.chancesByMean(gaps, spread)
	} else {
		doubts = variances(append(fromAnchor, gaps...))
		for i, gap := range gaps {
			chances = append(chances, chanceAhead(m.strength[gap.a]-m.strength[gap.b], doubts[len(ratings)+i]))
		}
	}

	standings := make(Standings, len(ratings))
	for i, r := range ratings {
		value, reach := m.elo(numbers[r.Player]), z95*eloPerLogit*math.Sqrt(doubts[i])
		r.CI95 = [2]float64{round(value-reach, 10), round(value+reach, 10)}
		few := len(nextFew(ratings, i))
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

func chanceAhead(lead, variance float64) float64 {
	return round(math.Erfc(-lead/math.Sqrt(2*variance))/2, 1000)
}
