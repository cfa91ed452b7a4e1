package players

import (
	"encoding/json"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// playPublished has three models play the published game, with its talk, and
// returns each seat's prompts. Dice replaces some of its rolls.
func playPublished(t testing.TB, manner Config, dice map[string]int) (prompts [3][]string) {
	var game struct {
		engine.Spec
		Moves []struct {
			Seat, Die int
			Action    string
		}
	}
	var talk struct{ Chat map[string]string }
	readJSON(t, "../../engine/games/luckyhand/testdata/nova-silas-vera.json", &game)
	readJSON(t, "testdata/published-chat.json", &talk)
	maps.Copy(game.Dice, dice)
	table := newTable(t, func(spec *engine.Spec) { *spec = game.Spec })

	var replies [3][]http.HandlerFunc
	for i, m := range game.Moves {
		move, _ := json.Marshal(object{"action": m.Action, "die": m.Die, "say": talk.Chat[strconv.Itoa(i+1)]})
		replies[m.Seat-1] = append(replies[m.Seat-1], says("Seat "+strconv.Itoa(m.Seat)+" weighs its dice, the price and how the others have bet.\n"+string(move)))
	}
	var seats errgroup.Group
	for i, token := range table.tokens {
		model := newLoopback(t, replies[i]...)
		manner.Seat, manner.BaseURL = model.Seat, model.BaseURL
		player, err := New(manner)
		if err != nil {
			t.Fatal(err)
		}
		seats.Go(func() error {
			result, err := player.Play(t.Context(), table.parlor, table.id, token.Token)
			if err == nil && (result.Fallbacks+result.Illegal > 0 || result.View.Moves != len(game.Moves)) {
				t.Errorf("seat %d gave %+v", token.Seat, result)
			}
			for _, request := range model.seen() {
				prompts[i] = append(prompts[i], request.prompt())
			}
			return err
		})
	}
	if err := seats.Wait(); err != nil {
		t.Fatal(err)
	}
	return prompts
}

// repeatedBytes counts the prompts, and the part that repeats the start of the prompt before.
func repeatedBytes(seats [3][]string) (all, repeated int) {
	for _, prompts := range seats {
		for i, prompt := range prompts {
			if all += len(prompt); i > 0 {
				repeated += sharedStart(prompts[i-1], prompt)
			}
		}
	}
	return all, repeated
}

func TestThePromptInTheLastHandHoldsTheFirstAndOnlyGrows(t *testing.T) {
	seats := playPublished(t, Config{}, nil)
	vera := seats[2][len(seats[2])-1]
	for _, want := range []string{
		"Hand 5 of 5, phase bet2", "Your dice: 2, 4, 1", "Natchez-to-New-Orleans", "Seat 3 bets.\nYour note: \"Seat 3 weighs", "Seat 1 calls.\n", "Seat 2 folds.\n",
	} {
		if !strings.Contains(vera, want) {
			t.Errorf("Vera's last prompt lacks %q:\n%s", want, vera)
		}
	}
	if strings.Contains(vera, "Seat 1 weighs") || strings.Count(vera, "rematch next game night")+strings.Count(vera, "River wisdom") != 1 {
		t.Errorf("it has another's notes, or a line twice:\n%s", vera)
	}
	for _, prompts := range seats {
		for i, next := range prompts[1:] {
			if before, _, _ := strings.Cut(prompts[i], "\nThe position now:"); !strings.HasPrefix(next, before) {
				t.Fatalf("prompt %d does not begin as the one before it:\n%s", i+2, next)
			}
		}
	}
}

func TestAFoldedSeatsDiceChangeNoOtherSeatsPrompts(t *testing.T) {
	one, other := playPublished(t, Config{}, nil), playPublished(t, Config{}, map[string]int{"h1/s2/d1": 6, "h3/s2/d2": 5, "h4/s2/reroll": 6})
	for seat, wantSame := range []bool{true, false, true} {
		if same := strings.Join(one[seat], "") == strings.Join(other[seat], ""); same != wantSame {
			t.Errorf("seat %d's prompts are the same: %t", seat+1, same)
		}
	}
}

func TestPastItsBudgetAMemoryKeepsOldHandsAsResults(t *testing.T) {
	const tokens = 1000
	prompts := playPublished(t, Config{MemoryTokens: tokens}, nil)[0]
	for _, prompt := range prompts {
		_, remembered, _ := strings.Cut(prompt, "\nThe game so far")
		if remembered, _, _ = strings.Cut(remembered, "\nThe position now:"); len(remembered) > tokens*bytesPerToken+100 || remembered == "" {
			t.Fatalf("the memory has %d bytes", len(remembered))
		}
	}
	if last := prompts[len(prompts)-1]; strings.Contains(last, "Natchez") || !strings.Contains(last, "results:\nHand 1 ended") || !strings.Contains(last, "River wisdom") {
		t.Errorf("the last prompt is\n%s", last)
	}
}

func TestAMemoryOfTheTurnHasThePositionAlone(t *testing.T) {
	prompts := playPublished(t, Config{Memory: MemoryTurn}, nil)[0]
	if last := prompts[len(prompts)-1]; strings.Contains(last, "game so far") || strings.Contains(last, "Natchez") || !strings.Contains(last, "Recent chat") {
		t.Errorf("the last prompt is\n%s", last)
	}
}

func BenchmarkThePublishedGamesPrompts(b *testing.B) {
	for _, memory := range []string{MemoryGame, MemoryTurn} {
		b.Run(memory, func(b *testing.B) {
			for b.Loop() {
				all, repeated := repeatedBytes(playPublished(b, Config{Memory: memory}, nil))
				b.ReportMetric(float64(all)/bytesPerProseToken, "prompt-tokens")
				b.ReportMetric(100*float64(repeated)/float64(all), "%-repeated")
			}
		})
	}
}
