package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/parlor/parlor/engine"
)

// simulate plays a match of house bots on the engine alone, which is much quicker than over HTTP.
func simulate(t testing.TB, config Config) (*Result, [][]outcome) {
	t.Helper()
	c := fitted(t, config)
	schedule, deals := newSchedule(c.Seed, len(c.Players), c.TableSize), make([][]outcome, c.Deals)
	for i := range deals {
		d := schedule.next()
		for rotation := range c.Players {
			seating, now := d.seating(rotation), time.Now()
			session, _, err := engine.Create(c.Games.Newest(c.Game), c.spec(d.seed, seating), engine.Origin{}, now)
			if err != nil {
				t.Fatal(err)
			}
			for !session.Status().Ended() {
				session, _ = session.Expire(engine.Spectator, now)
			}
			var game outcome
			for seat, s := range session.Summary().Seats {
				game.Seats = append(game.Seats, seatOutcome{Player: seating[seat], Score: *s.Score, Team: s.Team})
			}
			deals[i] = append(deals[i], game)
		}
	}
	return summarize(c, deals), deals
}

func TestTheIntervalCoversTheTrueMeanAbout95TimesIn100(t *testing.T) {
	t.Parallel()
	const repeats = 300
	var results []*Result
	var truth float64 // From all the repeats, so its own error is a seventeenth of any one's.
	for repeat := range repeats {
		config := short(30, "bot:odds", "bot:random")
		config.Seed = fmt.Sprint("repeat ", repeat)
		result, _ := simulate(t, config)
		results = append(results, result)
		truth += result.Players[0].Mean / repeats
	}
	covered := 0.0
	for _, result := range results {
		if ci := result.Players[0].CI95; ci[0] <= truth && truth <= ci[1] {
			covered++
		}
	}
	if t.Logf("%v of %d intervals cover the mean", covered, repeats); covered/repeats < 0.92 || covered/repeats > 0.98 {
		t.Fail()
	}
}

// scored summarizes deals in which each player has one score in all its games.
func scored(deals ...[]int) *Result { return scoredAs(engine.ScoreKind{ZeroSum: true}, deals...) }

func scoredAs(kind engine.ScoreKind, deals ...[]int) *Result {
	config := Config{TableSize: len(deals[0]), score: kind}
	for i := range deals[0] {
		config.Players = append(config.Players, Player{Name: string(rune('A' + i))})
	}
	outcomes := make([][]outcome, len(deals))
	for i, scores := range deals {
		var game outcome
		for player, score := range scores {
			game.Seats = append(game.Seats, seatOutcome{Player: player, Score: score})
		}
		for range scores {
			outcomes[i] = append(outcomes[i], game)
		}
	}
	return summarize(&config, outcomes)
}

func TestTheIntervalIsStudentsOverDeals(t *testing.T) {
	// A wins 1, 2 and 6: a mean of 3, a variance of 7, and t is 4.3027 for two degrees of freedom.
	a := scored([]int{21, 19}, []int{102, 98}, []int{12, 0}).Players[0]
	if margin := 4.3027 * math.Sqrt(7.0/3); a.Mean != 3 || math.Abs(a.CI95[1]-3-margin) > 1e-3 || math.Abs(3-a.CI95[0]-margin) > 1e-3 {
		t.Errorf("got %v in %v", a.Mean, a.CI95)
	}
}

func TestOneDealGivesNoIntervalAndNoVerdict(t *testing.T) {
	if text := asJSON(scored([]int{30, 10})); !strings.Contains(text, `"mean":10,"ci95":null`) || !strings.Contains(text, "Cannot tell yet") {
		t.Error(text)
	}
}

func TestAFieldOfEqualsRarelyGetsAWinner(t *testing.T) {
	rng, claims := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		var deals [][]int
		for range 30 {
			deals = append(deals, rng.Perm(40)[:6])
		}
		if !strings.HasPrefix(scored(deals...).Verdict, "Cannot tell yet who") {
			claims++
		}
	}
	// Fifteen pairs, each tested at 5%, would give about 350.
	if claims < 10 || claims > 60 {
		t.Errorf("%d of 1000 matches claimed a lead", claims)
	}
}

func TestTheVerdictPairsTheDeals(t *testing.T) {
	var deals [][]int
	for i := range 20 {
		luck := 60 * (i%2*2 - 1) // It swamps A's lead, but B shares it.
		deals = append(deals, []int{luck + 1 + i%3, luck, -2 * luck})
	}
	if got, want := scored(deals...).Verdict, "A is ahead of B. Cannot tell yet whether A is ahead of C."; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// withVariants adds bots that are odds, except on a share of their decisions.
type withVariants struct {
	engine.Game
	info engine.Info
}

func (w withVariants) Info() engine.Info { return w.info }

// variants adds odds-caller and odds-random, which play as the bot in their name on that share.
// Each has its own generator, so they do not stray at the same moments.
func variants(game engine.Game, share float64) engine.Catalog {
	info := game.Info()
	odds := info.Bot("odds")
	bots := map[string]engine.Bot{"odds": odds}
	for i, name := range []string{"caller", "random"} {
		other, own := info.Bot(name), rand.New(rand.NewPCG(uint64(i), 1))
		bots["odds-"+name] = func(view *engine.View, rng *rand.Rand) engine.Action {
			if own.Float64() < share {
				return other(view, own)
			}
			return odds(view, rng)
		}
	}
	info.Bots = bots
	return engine.Catalog{withVariants{game, info}}
}

// saving is how many games on fresh dice give the same interval as one game of duplicate.
func saving(result *Result, deals [][]outcome) float64 {
	single := make([][]float64, len(result.Players))
	for _, games := range deals {
		for _, game := range games {
			for _, seat := range game.Seats {
				single[seat.Player] = append(single[seat.Player], result.Measure.of(game, seat)/float64(result.TableSize))
			}
		}
	}
	var fresh, duplicate float64
	for i, player := range result.Players {
		fresh += stat.Variance(single[i], nil)
		duplicate += stat.Variance(player.winnings.byDeal, nil) / (player.winnings.divisor * player.winnings.divisor) * float64(result.TableSize)
	}
	return fresh / duplicate
}

func BenchmarkGamesSavedByDuplicate(b *testing.B) {
	similar := []string{"bot:odds", "bot:odds-caller", "bot:odds-random"}
	for _, game := range []string{"lucky-hand", "d12-poker"} {
		for _, field := range []struct {
			name  string
			seats []string
			share float64
		}{
			{"differ-2%", similar, 0.02},
			{"differ-5%", similar, 0.05},
			{"differ-10%", similar, 0.10},
			{"unlike", []string{"bot:odds", "bot:caller", "bot:random"}, 0},
		} {
			b.Run(game+"/"+field.name, func(b *testing.B) {
				for b.Loop() {
					config := between(1000, field.seats...)
					config.Game, config.Games = game, variants(config.Games.Newest(game), field.share)
					b.ReportMetric(saving(simulate(b, config)), "times-fewer-games")
				}
			})
		}
	}
}
