package werewolf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
)

// winRate returns how often a team wins when bots are seated by role, with its standard error.
func winRate(t *testing.T, seats, games int, team string, botFor func(seat int, r role) string) (rate, sigma float64) {
	wins := 0
	for deal := range games {
		seed := strconv.Itoa(deal)
		bots := make([]string, seats)
		for i, p := range New().Start(&engine.Table{Seats: seats, Seed: seed}).(*state).Players {
			bots[i] = botFor(i+1, p.Role)
		}
		if *script.BotGame(t, New(), seed, bots...).State.(*view).Winner == team {
			wins++
		}
	}
	rate = float64(wins) / float64(games)
	return rate, math.Sqrt(rate * (1 - rate) / float64(games))
}

func TestSleuthsWinMoreThanRandomOnEitherSide(t *testing.T) {
	const games = 300
	for _, seats := range []int{5, 7, 10} {
		for _, team := range []string{village, wolves} {
			base, baseSigma := winRate(t, seats, games, team, func(int, role) string { return "random" })
			rate, sigma := winRate(t, seats, games, team, func(_ int, r role) string {
				if r.team() == team {
					return "sleuth"
				}
				return "random"
			})
			t.Logf("%d seats, %s: sleuths win %.2f, and random %.2f", seats, team, rate, base)
			if lone := team == wolves && wolvesAmong(seats) == 1; !lone && rate-base < 3*math.Hypot(sigma, baseSigma) {
				t.Errorf("that is no clear gain")
			}
		}
	}
}

func TestTheSleuthActsOnAClaim(t *testing.T) {
	tb := deal(t, wolf, seer, doctor, villager, villager, villager)
	tb.night(map[int]int{1: 6, 2: 1, 3: 4})
	tb.play(1, speak, 0)
	if said := sleuthSays(tb.view(2), engine.Action{Name: speak}); said != "I am the seer. Seat 1 is a wolf." {
		t.Fatalf("the seer says %q", said)
	}
	tb.say(2, "i am the SEER, and seat 1 is a wolf")
	if said := sleuthSays(tb.view(1), engine.Action{Name: speak}); !strings.Contains(said, "Seat 2 is a wolf") {
		t.Errorf("the wolf answers %q", said)
	}
	tb.talk()
	for _, seat := range []int{2, 3, 4, 5} {
		script.Want(t, sleuth(tb.view(seat), nil), actionAgainst(vote, 1))
	}
}

func TestTheSleuthSaysNothingAtASilentTable(t *testing.T) {
	for talk, wantTalk := range map[engine.Talk]bool{engine.TalkNone: false, engine.TalkPublic: true} {
		session, _, err := engine.Create(New(), engine.Spec{Talk: talk, Seats: slices.Repeat([]engine.SeatSpec{{Bot: "sleuth"}}, 5)}, engine.Origin{Seed: "s"}, now)
		if err != nil {
			t.Fatal(err)
		}
		script.Want(t, len(session.View(engine.Spectator).RecentMessages) > 0, wantTalk)
	}
}
