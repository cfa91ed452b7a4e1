package match

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

// gift is a game in which each of two seats keeps an apple, or gives the other three.
type gift struct{}

type giftState struct {
	Next   int
	Apples [2]int
}

func (gift) Info() engine.Info {
	giver := func(*engine.View, *rand.Rand) engine.Action { return engine.Action{Name: "give"} }
	return engine.Info{ID: "gift", RulesVersion: 1, MinSeats: 2, MaxSeats: 2, Score: engine.ScoreKind{Unit: "apples"}, Bots: map[string]engine.Bot{"giver": giver}}
}

func (gift) Start(*engine.Table) engine.State  { return &giftState{} }
func (gift) NewState() engine.State            { return &giftState{} }
func (gift) Describe(*engine.View) string      { return "Keep or give." }
func (s *giftState) ToAct() []int              { return []int{1, 2}[s.Next:min(s.Next+1, 2)] }
func (s *giftState) Default(int) engine.Action { return engine.Action{Name: "keep"} }
func (s *giftState) View(int) any              { return *s }
func (s *giftState) Scores() []int             { return s.Apples[:] }

func (s *giftState) Choices(int) []engine.Choice {
	return []engine.Choice{{Action: engine.Action{Name: "keep"}}, {Action: engine.Action{Name: "give"}}}
}

func (s *giftState) Play(_ *engine.Table, seat int, action engine.Action) {
	if s.Next++; action.Name == "keep" {
		s.Apples[seat-1]++
	} else {
		s.Apples[2-seat] += 3
	}
}

// wantReports plays a match, and again from its folder, and looks in all that it writes.
func wantReports(t *testing.T, config Config, inText, inJSON, inPage []string) *Result {
	t.Helper()
	config.Out = t.TempDir()
	result := play(t, config)
	if resumed := play(t, config); asJSON(resumed) != asJSON(result) {
		t.Errorf("its folder gives\n%s, want\n%s", asJSON(resumed), asJSON(result))
	}
	var text strings.Builder
	_ = result.WriteText(&text)
	for report, words := range map[string][]string{text.String(): inText, asJSON(result): inJSON, read(t, config.Out, "report.html"): inPage} {
		for _, want := range words {
			if !strings.Contains(report, want) || strings.Contains(strings.ToLower(report), "chips") || strings.Contains(report, "NaN") {
				t.Errorf("this lacks %q, or has chips or NaN:\n%s", want, report)
			}
		}
	}
	return result
}

func TestWhatBothSidesGainIsNotSubtractedAway(t *testing.T) {
	config := between(10, "bot:giver", "bot:giver")
	config.Games, config.Game = engine.Catalog{gift{}}, "gift"
	wantReports(t, config,
		[]string{"own score", "apples a game", " 3.00 ", "total was 6.00 apples", "level"},
		[]string{`"measure":"own_score"`, `"unit":"apples"`, `"table_total":{"mean":6,"ci95":null}`, `"mean":3,"ci95":null`},
		[]string{"Apples a game", "own score", "total was 6.00 apples"})
	config.Players[1].Seat = "bot:caller"
	wantReports(t, config, []string{"bot:caller is ahead", "total was 4.00 apples"}, []string{`"mean":4,`, `"mean":0,`, `"lead":4`}, []string{"4.00"})
}

func TestTwoPlayersAtATeamGameGetEachTeamEquallyAndAWinRateOnIt(t *testing.T) {
	const deals = 12
	config := between(deals, "bot:sleuth", "bot:random")
	config.Game = "werewolf"
	result := wantReports(t, config,
		[]string{"wins a game", "its team's", "\nwolves ", "shared each table's 7 seats"},
		[]string{`"measure":"own_score"`, `"teams":[{"team":"village"`}, []string{"Wins a game", "Team by team"})
	for _, p := range result.Players {
		village, wolves := p.Teams[0], p.Teams[1]
		if village.Seats != 5*deals || wolves.Seats != 2*deals || math.Abs(p.Mean-(5*village.Mean+2*wolves.Mean)/7) > 1e-9 || p.Mean == 0 || result.TableTotal != nil {
			t.Errorf("got %s", asJSON(result))
		}
	}
}

func TestAModelCanHoldSeveralSeatsOfOneGame(t *testing.T) {
	model := newEndpoint(t)
	config := between(1, "llm:tiny", "bot:sleuth")
	config.Game, config.Players[0].URL = "werewolf", model.url
	if got := play(t, config).Players[0]; got.Games != 2 || got.Moves < 7 || got.ModelCalls != model.answered || got.Illegal+got.Fallbacks+got.Timeouts != 0 {
		t.Errorf("after %d calls, got %+v", model.answered, got)
	}
}

func TestTenWinsInTenAreNoCertainty(t *testing.T) {
	// Clopper and Pearson's exact interval for ten in ten begins at 0.6915.
	for kind, least := range map[engine.ScoreKind]float64{{ZeroSum: true, Teams: true}: 0.6915, {ZeroSum: true}: 0.1915} {
		result := scoredAs(kind, slices.Repeat([][]int{{1, 0}}, 10)...)
		if a := result.Players[0]; math.Abs(a.CI95[0]-least) > 1e-4 || a.CI95[1] != a.Mean || result.Verdict != "A is ahead of B." {
			t.Errorf("got %s", asJSON(result))
		}
	}
}

// tally counts how often intervals hold the truth.
type tally struct{ covered, all float64 }

func (c *tally) add(interval *[2]float64, truth float64) {
	if c.all++; interval == nil || (interval[0] <= truth && truth <= interval[1]) {
		c.covered++
	}
}

func (c tally) share() float64 { return c.covered / c.all }

func TestIntervalsOfWinsCoverEvenWithFewDealsAndLopsidedOdds(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, chance := range []float64{0.5, 0.7, 0.8, 0.9, 0.97} {
		for _, count := range []int{3, 10, 30, 100} {
			var means, leads tally
			for range 1000 {
				deals := make([][]int, count)
				for i := range deals {
					if deals[i] = []int{0, 1}; rng.Float64() < chance {
						deals[i] = []int{1, 0}
					}
				}
				result := scoredAs(engine.ScoreKind{ZeroSum: true, Teams: true}, deals...)
				means.add(result.Players[0].CI95, chance)
				leads.add(result.Pairs[0].CI95, map[string]float64{"A": 2*chance - 1, "B": 1 - 2*chance}[result.Pairs[0].Ahead])
			}
			if t.Log(chance, count, means.share(), leads.share()); min(means.share(), leads.share()) < 0.925 || (count == 100 && chance < 0.9 && means.share() > 0.975) {
				t.Errorf("with a chance of %v and %d deals, means were covered %v of the time, and leads %v", chance, count, means.share(), leads.share())
			}
		}
	}
}

func TestIntervalsCoverWhereAllCanGain(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, count := range []int{3, 10, 30, 100} {
		var means, totals tally
		for range 1000 {
			deals := make([][]int, count)
			for i := range deals { // One deal in five ends with nothing.
				agreed := min(rng.IntN(5), 1)
				deals[i] = []int{agreed * (6 + rng.IntN(4)), agreed * (3 + rng.IntN(5))}
			}
			result := scoredAs(engine.ScoreKind{}, deals...)
			means.add(result.Players[0].CI95, 0.8*7.5)
			totals.add(result.TableTotal.CI95, 0.8*12.5)
		}
		if t.Log(count, means.share(), totals.share()); min(means.share(), totals.share()) < 0.925 {
			t.Errorf("with %d deals, means were covered %v of the time, and totals %v", count, means.share(), totals.share())
		}
	}
}

func TestATeamsIntervalCoversThoughItsSeatsWinTogether(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	var teams tally
	for range 1000 {
		deals := make([]teamDeal, 50)
		for i := range deals { // A team of one wins 2 in 10, and a team of four 7 in 10.
			deals[i].seats = 1 + 3*rng.IntN(2)
			if rng.IntN(10) < map[int]int{1: 2, 4: 7}[deals[i].seats] {
				deals[i].score = deals[i].seats
			}
		}
		teams.add(standingOn("few", deals, &bounds{0, 1}).CI95, (0.2+4*0.7)/5)
	}
	if t.Log(teams.share()); teams.share() < 0.925 || teams.share() > 0.975 {
		t.Fail()
	}
}

// BenchmarkCoverageAtWerewolf cuts one long match into short ones, and holds each to the whole.
func BenchmarkCoverageAtWerewolf(b *testing.B) {
	for b.Loop() {
		config := between(12_000, "bot:sleuth", "bot:random")
		config.Game = "werewolf"
		whole, deals := simulate(b, config)
		config.TableSize, config.score = whole.TableSize, whole.Score
		for _, count := range []int{10, 30, 60} {
			var means, leads, teams tally
			found := 0
			for part := range slices.Chunk(deals, count) {
				result := summarize(&config, part)
				for i, p := range result.Players {
					means.add(p.CI95, whole.Players[i].Mean)
					for j, team := range p.Teams {
						teams.add(team.CI95, whole.Players[i].Teams[j].Mean)
					}
				}
				leads.add(result.Players[0].winnings.less(result.Players[1].winnings).interval(risk), whole.Pairs[0].Lead)
				if result.Pairs[0].Clear {
					found++
				}
			}
			b.Logf("%d deals: covered %.3f of means, %.3f of teams' and %.3f of leads; the lead of %.3f was clear in %d of %v",
				count, means.share(), teams.share(), leads.share(), whole.Pairs[0].Lead, found, leads.all)
		}
	}
}

func TestATeamsMeanWeighsEachDealByItsSeats(t *testing.T) {
	got := standingOn("few", []teamDeal{{score: 3, seats: 3}, {score: 0, seats: 1}}, nil)
	// The deals lie 0.75 either side of that mean, over 2 seats each, and t is 12.706.
	if got.Mean != 0.75 || got.Seats != 4 || math.Abs(got.CI95[1]-0.75-12.706*0.375) > 1e-3 {
		t.Errorf("got %+v in %v", got, got.CI95)
	}
}
