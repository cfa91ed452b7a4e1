package match

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// dealsInView are listed before a reader asks for more.
	dealsInView = 10

	// A page lists as many deals as have about seatsListed seats, which keeps its size within bounds.
	mostDealsListed = 200
	seatsListed     = 5000
)

// dealList is one page of the deals, with those that separate the players most first.
type dealList struct {
	InView, More []dealRow

	Page, From, To int
	Previous, Next int // Pages, or 0.
	Later          int // Deals on later pages.
}

type dealRow struct {
	Number int
	File   string
	Games  []gameRow

	// Extremes are a match's best and worst player on the deal, or an exam's worst. A level deal has none.
	Extremes []dealScore
}

type dealScore struct{ Name, Figure string }

type gameRow struct {
	Number  int
	Session string
	Seats   []gameSeat

	// These are an exam's: what the player gave away, and the kind and step of its worst mistake.
	Player, Loss, Mistake string
	Step                  int
}

type gameSeat struct {
	Name, Team string
	Score      int
	IsBest     bool
}

// dealList returns one page of the deals, from 1. A page past the last gives the last.
func (r *Result) dealList(page int) dealList {
	order, separation := make([]int, r.Deals), make([]float64, r.Deals)
	for i := range order {
		order[i], separation[i] = i, r.separation(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(separation[b], separation[a]) })

	size := min(max(seatsListed/(len(r.Players)*r.TableSize), dealsInView), mostDealsListed)
	page = min(max(page, 1), (r.Deals+size-1)/size)
	list := dealList{Page: page, From: (page-1)*size + 1, To: min(page*size, r.Deals), Previous: page - 1}
	if list.Later = r.Deals - list.To; list.Later > 0 {
		list.Next = page + 1
	}
	for i, deal := range order[list.From-1 : list.To] {
		if page == 1 && i >= dealsInView {
			list.More = append(list.More, r.dealRow(deal))
		} else {
			list.InView = append(list.InView, r.dealRow(deal))
		}
	}
	return list
}

// separation returns the gap between the best and the worst player on a deal, counted from
// 0. In an exam it is the most that any of them gave away.
func (r *Result) separation(deal int) float64 {
	best, worst := r.extremes(deal)
	if r.kind() == anExam {
		return worst.losses.byHand[deal]
	}
	return best.winnings.byDeal[deal] - worst.winnings.byDeal[deal]
}

func (r *Result) extremes(deal int) (best, worst playerStanding) {
	byResult := func(a, b playerStanding) int {
		if r.kind() == anExam {
			return cmp.Compare(b.losses.byHand[deal], a.losses.byHand[deal])
		}
		return cmp.Compare(a.winnings.byDeal[deal], b.winnings.byDeal[deal])
	}
	return slices.MaxFunc(r.Players, byResult), slices.MinFunc(r.Players, byResult)
}

func (r *Result) dealRow(deal int) dealRow {
	f, row := r.figures(), dealRow{Number: deal + 1, File: fmt.Sprintf(recordsFile, deal+1)}
	best, worst := r.extremes(deal)
	switch separation := r.separation(deal); {
	case r.kind() == anExam && separation >= closeCall:
		row.Extremes = []dealScore{{worst.Name, "gave away " + f.Size(separation)}}
	case r.kind() == aMatch && separation > 0:
		for _, p := range []playerStanding{best, worst} {
			row.Extremes = append(row.Extremes, dealScore{p.Name, f.Number(p.winnings.byDeal[deal] / p.winnings.divisor)})
		}
	}
	for i, game := range r.deals[deal] {
		shown := gameRow{Number: i + 1, Session: game.Session}
		if r.kind() == anExam {
			shown.Player, shown.Loss = r.Players[i].Name, f.Size(game.Grade.loss())
			shown.Mistake, shown.Step = game.Grade.worstMistake()
		} else {
			shown.Seats = r.seatsOf(game)
		}
		row.Games = append(row.Games, shown)
	}
	return row
}

func (r *Result) seatsOf(game outcome) (seats []gameSeat) {
	byScore := func(a, b seatOutcome) int { return cmp.Compare(a.Score, b.Score) }
	best, least := slices.MaxFunc(game.Seats, byScore).Score, slices.MinFunc(game.Seats, byScore).Score
	for _, seat := range game.Seats {
		seats = append(seats, gameSeat{r.Players[seat.Player].Name, seat.Team, seat.Score, seat.Score == best && best > least})
	}
	return seats
}

// worstMistake returns the kind and the step of the costliest mistake, or "" if the player
// made none of its own.
func (g *grade) worstMistake() (kind string, step int) {
	worst := 0.0
	for _, s := range g.CostlyMoves {
		if s.Situation != nil && s.Loss > worst {
			worst, kind, step = s.Loss, s.Kind, s.Situation.Seq
		}
	}
	return kind, step
}

// shownDeal is what the template of one deal is given.
type shownDeal struct {
	dealRow
	Report *report
	IsOpen bool
}

// Show gives a deal what it needs of the report around it.
func (r *report) Show(deal dealRow, isOpen bool) shownDeal { return shownDeal{deal, r, isOpen} }
