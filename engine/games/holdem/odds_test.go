package holdem

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
)

func TestOddsBeatsRandomAndCallerAtEverySizeOfTable(t *testing.T) {
	for _, rival := range []string{"random", "caller"} {
		for _, seats := range []int{2, 6, 9} {
			const games = 270
			sum, squares := 0.0, 0.0
			for number := range games {
				bots, seat := slices.Repeat([]string{rival}, seats), number%seats
				bots[seat] = "odds"
				view := script.BotGame(t, New(), fmt.Sprint(number), bots...)
				won := float64(*view.Seats[seat].Score - view.Options["chips"])
				sum, squares = sum+won, squares+won*won
			}
			mean := sum / games
			margin := 1.96 * math.Sqrt((squares/games-mean*mean)/(games-1))
			t.Logf("odds wins %.0f ± %.0f chips a game from %s, at %d seats", mean, margin, rival, seats)
			if mean-margin < 30 {
				t.Error("want the whole 95% interval above 30")
			}
		}
	}
}

func TestEquityIsCloseToThePublishedFigures(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		hole, board string
		rivals      int
		want        float64
	}{{"As Ad", "", 1, 0.852}, {"As Ad", "", 8, 0.346}, {"7s 2d", "", 1, 0.346}, {"7s 2d", "Ah Kh Qh Jh Th", 3, 0.25}} {
		got := 0.0
		for range 50 {
			got += estimateEquity(cardsNamed(t, c.hole), cardsNamed(t, c.board), c.rivals, rng) / 50
		}
		if math.Abs(got-c.want) > 0.012 {
			t.Errorf("%+v: got %.3f", c, got)
		}
	}
}

func TestOddsCallsAnAllInWithAcesAndFoldsRags(t *testing.T) {
	for hole, want := range map[string]string{"As Ad": "call", "7s 2d": "fold"} {
		tb := dealt(t, setup{holes: []string{"", hole}})
		tb.play(1, "raise", 200)
		script.Want(t, oddsBot(tb.view(2), rand.New(rand.NewPCG(1, 2))).Name, want)
	}
}

// A client runs the same bot as the server, on a view that it has decoded.
func TestOddsPlaysTheSameFromADecodedView(t *testing.T) {
	for tb := dealt(t, setup{holes: anyCards(4)}); !tb.Over; {
		view := tb.view(tb.Actor)
		action := oddsBot(view, rand.New(rand.NewPCG(1, 2)))
		data, err := json.Marshal(view.State)
		if err != nil {
			t.Fatal(err)
		}
		view.State = json.RawMessage(data)
		script.Want(t, oddsBot(view, rand.New(rand.NewPCG(1, 2))), action)
		tb.Play(tb.table, tb.Actor, action)
	}
}

func TestStrengthIsTheShareOfHandsBeatenAsTheBoardStands(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"As Ad", ""}, board: "Ah Ac 2d"})
	strength := func(seat int) any {
		if share, ok := New().(engine.Appraiser).Strength(tb.view(seat)); ok {
			return share
		}
		return nil
	}
	script.Want[any](t, strength(1), 1224.5/1225) // The other two aces tie.
	script.Want(t, strength(engine.Spectator), nil)
	tb.play(1, "call")
	tb.play(2, "check")
	script.Want[any](t, strength(1), 1.0)
}

func TestStrengthAgreesWithComparingEveryPairOfCards(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for trial := range 400 {
		var deck []card
		for _, i := range rng.Perm(deckSize) {
			if c := card(i + 1); trial%2 == 0 || c.suit() < 2 { // Two suits make flushes common.
				deck = append(deck, c)
			}
		}
		hole, board := setOf(deck[:holeSize]...), setOf(deck[holeSize:][:[]int{0, 3, 4, 5}[trial/2%4]]...)
		halves, hands, left := 0, 0, (hole | board).remaining()
		for i, first := range left {
			for _, second := range left[:i] {
				halves, hands = halves+1+cmp.Compare((hole|board).value(), (board|first|second).value()), hands+1
			}
		}
		if got, want := shareBeaten(hole, board), float64(halves)/float64(2*hands); got != want {
			t.Fatalf("%v has a strength of %v, want %v", deck[:holeSize+boardSize], got, want)
		}
	}
}

func BenchmarkOddsAtNineSeats(b *testing.B) {
	rng, hole := rand.New(rand.NewPCG(1, 2)), cardsNamed(b, "As Ad")
	for b.Loop() {
		estimateEquity(hole, nil, 8, rng)
	}
}
