package bargain

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

func TestItPassesTheSuite(t *testing.T) {
	gametest.Run(t, Game{}, gametest.Checks{
		Options: []map[string]int{{"offers": 6}, {"offers": 1}, {"offers": 2}, {"offers": 40}},
		KnownRolls: func(steps []engine.Step, viewer int) []string {
			if slices.ContainsFunc(steps, func(step engine.Step) bool { return step.Kind == "outcome" }) {
				return []string{"*/*"}
			}
			return []string{"pool/*", "s" + strconv.Itoa(viewer) + "/*"}
		},
	})
}

func TestADealPaysEachSeatByItsOwnValuesAndAWalkPaysNothing(t *testing.T) {
	for ending, want := range map[string][]int{"accept": {2 * 5, 1*4 + 3*2}, "walk": {0, 0}} {
		s := &state{Pool: items{2, 1, 3}, Values: [2]items{{5, 1, 1}, {1, 4, 2}}, OffersLeft: 2, Mover: 1}
		table := new(engine.Table)
		s.Play(table, 1, offer(items{2, 1, 3}))
		s.Play(table, 2, offer(items{0, 1, 3}))
		if choices := s.Choices(1); len(choices) != 2 || choices[0].Name != "accept" {
			t.Errorf("after the last offer the choices are %v", choices)
		}
		s.Play(table, 1, engine.Action{Name: ending})
		if s.ToAct() != nil || !slices.Equal(s.Scores(), want) {
			t.Errorf("after %s, %v are to act and the scores are %v, want %v", ending, s.ToAct(), s.Scores(), want)
		}
	}
}

func TestTheHagglerEarnsFarMoreThanRandomAgainstTheSameRival(t *testing.T) {
	for _, rival := range []string{"random", "haggler"} {
		haggled, random := meanScore(t, "haggler", rival), meanScore(t, "random", rival)
		t.Logf("against %s, haggler earns %.1f coins a game and random %.1f", rival, haggled, random)
		if haggled < 1.5*random {
			t.Error("want half as much again")
		}
	}
}

// meanScore plays each of 200 deals from both seats.
func meanScore(t *testing.T, bot, rival string) float64 {
	const games = 400
	total := 0
	for game := range games {
		seat, seats := game%2, []engine.SeatSpec{{Bot: rival}, {Bot: rival}}
		seats[seat].Bot = bot
		session, _, err := engine.Create(Game{}, engine.Spec{Game: "bargain", Seats: seats}, engine.Origin{Seed: strconv.Itoa(game / 2)}, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		total += *session.View(engine.Spectator).Seats[seat].Score // Bots play as soon as they are seated.
	}
	return float64(total) / games
}
