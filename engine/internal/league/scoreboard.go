package league

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/engine/tournament"
)

// Scoreboard adds up results, by entrant. It holds only whole numbers, so the
// order in which games end cannot matter.
type Scoreboard struct {
	Games  int   `json:"games"`
	Missed []int `json:"missed"`

	Scores sample `json:"scores"`
	Leads  sample `json:"leads"` // Each score less its table's mean, times the table's size.

	// Meetings[b][a], where a < b, counts how often a finished ahead of b, level, and behind.
	Meetings [][][3]int `json:"meetings"`
}

type sample struct {
	Field    rating.Moments   `json:"field"`
	Entrants []rating.Moments `json:"entrants"`
}

func newScoreboard(entrants int) Scoreboard {
	board := Scoreboard{
		Missed: make([]int, entrants), Meetings: make([][][3]int, entrants),
		Scores: sample{Entrants: make([]rating.Moments, entrants)}, Leads: sample{Entrants: make([]rating.Moments, entrants)},
	}
	for b := range board.Meetings {
		board.Meetings[b] = make([][3]int, b)
	}
	return board
}

// add counts a finished game, given the entrant in each of its seats.
func (b *Scoreboard) add(entrants []int, seats []engine.Seat) {
	b.Games++
	total := 0
	for _, seat := range seats {
		total += *seat.Score
	}
	for i, seat := range seats {
		b.Scores.add(entrants[i], *seat.Score)
		b.Leads.add(entrants[i], len(seats)**seat.Score-total)
		if seat.Left {
			b.Missed[entrants[i]]++
		}
		for j, rival := range seats {
			if entrants[i] < entrants[j] && (seat.Team == "" || seat.Team != rival.Team) {
				b.Meetings[entrants[j]][entrants[i]][1+cmp.Compare(*seat.Rank, *rival.Rank)]++
			}
		}
	}
}

func (s *sample) add(entrant, value int) {
	s.Field, s.Entrants[entrant] = s.Field.With(value), s.Entrants[entrant].With(value)
}

// estimate returns an entrant's mean and its interval, each divided by scale.
func (s *sample) estimate(entrant, scale int) (float64, *[2]float64) {
	if s.Entrants[entrant].Count == 0 {
		return 0, nil
	}
	mean, reach := s.Entrants[entrant].Interval(s.Field)
	mean, reach = mean/float64(scale), reach/float64(scale)
	return mean, &[2]float64{math.Floor(100*(mean-reach)) / 100, math.Ceil(100*(mean+reach)) / 100}
}

func (b *Scoreboard) standings(entrants []engine.SeatSpec, tableSize int, basis tournament.Basis) []tournament.Standing {
	standings := make([]tournament.Standing, len(entrants))
	for i, entrant := range entrants {
		s := tournament.Standing{Name: nameOf(entrant), Bot: entrant.Bot, Games: b.Scores.Entrants[i].Count, Missed: b.Missed[i]}
		s.Mean, s.CI95 = b.Leads.estimate(i, tableSize)
		s.MeanScore, s.MeanScoreCI95 = b.Scores.estimate(i, 1)
		standings[i] = s
	}
	compare := func(x, y tournament.Standing) int {
		first, _ := basis.Of(x)
		second, _ := basis.Of(y)
		return cmp.Or(cmp.Compare(tierOf(x), tierOf(y)), cmp.Compare(second, first))
	}
	slices.SortStableFunc(standings, compare)
	for i := range standings {
		if standings[i].Rank = i + 1; i > 0 && compare(standings[i], standings[i-1]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

// tierOf returns 1 for an entrant that missed most of its games, and otherwise 0. It sorts
// first, so that an absent agent's defaults cannot win it a place.
func tierOf(s tournament.Standing) int {
	if s.MissedMost() {
		return 1
	}
	return 0
}

func (b *Scoreboard) headToHead(entrants []engine.SeatSpec) []tournament.Meeting {
	meetings := []tournament.Meeting{}
	for second, row := range b.Meetings {
		for first, count := range row {
			if count != [3]int{} {
				meetings = append(meetings, tournament.Meeting{
					A: nameOf(entrants[first]), B: nameOf(entrants[second]), AAhead: count[0], Level: count[1], BAhead: count[2],
				})
			}
		}
	}
	return meetings
}

func nameOf(entrant engine.SeatSpec) string { return cmp.Or(entrant.Agent, entrant.Name) }
