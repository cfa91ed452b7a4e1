package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var candidates = []string{"bot:odds", "bot:caller", "bot:random", "bot:strays"}

// pool holds many real hands, from which further exams can be drawn at little cost.
type pool struct {
	config *Config
	hands  map[[2]int][][]outcome // By seat and stratum.
	truth  *Result                // Of them all, and so what a drawn exam should find.
}

func poolOf(c *Config, hands [][]outcome) pool {
	p := pool{config: c, hands: map[[2]int][][]outcome{}, truth: summarize(c, hands)}
	for _, games := range hands {
		place := [2]int{games[0].Grade.Seat, games[0].Grade.Stratum}
		p.hands[place] = append(p.hands[place], games)
	}
	return p
}

// trial is how one player's intervals did over many exams.
type trial struct{ covered, rawCovered, leadCovered, width float64 }

// try draws exams whose seats and strata are really dealt. A lead is over the next player.
func (p pool) try(hands, exams int) []trial {
	c, rng, trials := *p.config, rand.New(rand.NewPCG(1, 2)), make([]trial, len(p.config.Players))
	share := func(isSo bool) float64 { return map[bool]float64{true: 1}[isSo] / float64(exams) }
	for exam := range exams {
		c.Seed = fmt.Sprint("drawn ", exam)
		var drawn [][]outcome
		for hand := range hands {
			seat, stratum := c.placeIn(hand + 1)
			alike := p.hands[[2]int{seat, stratum}]
			drawn = append(drawn, alike[rng.IntN(len(alike))])
		}
		result := summarize(&c, drawn)
		for i, player := range result.Players {
			truth, next := p.truth.Players[i], (i+1)%len(trials)
			_, lead := player.leadOver(result.Players[next], risk)
			trials[i].covered += share(covers(player.CI95, truth.Mean))
			trials[i].rawCovered += share(covers(player.RawCI95, truth.RawMean))
			trials[i].leadCovered += share(covers(lead, truth.Mean-p.truth.Players[next].Mean))
			trials[i].width += (player.CI95[1] - player.CI95[0]) / float64(exams)
		}
	}
	return trials
}

// spreadOfWinnings is the variance of one hand's chips, seat by seat, as plain counting would meet it.
func spreadOfWinnings(hands [][]outcome, player, seats int) (variance float64) {
	won := make([][]float64, seats)
	for _, games := range hands {
		grade := games[player].Grade
		won[grade.Seat-1] = append(won[grade.Seat-1], float64(grade.Net))
	}
	for _, ofSeat := range won {
		variance += stat.Variance(ofSeat, nil) / float64(seats)
	}
	return variance
}

// handsToCount is how many hands of plain counting give a 95% interval of this width.
func handsToCount(spread, width float64) float64 { return spread * 4 * 1.96 * 1.96 / (width * width) }

func wantMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	mean, deviation := stat.MeanStdDev(values, nil)
	if margin := 3.5 * deviation / math.Sqrt(float64(len(values))); math.Abs(mean-want) > margin {
		t.Errorf("%s is %.3f give or take %.3f, want %.3f", what, mean, margin, want)
	}
}

// isTooSeldom reports whether chance cannot explain how few of so many 95% intervals covered.
func isTooSeldom(intervals int, shares ...float64) bool {
	return slices.Min(shares) < 0.94-3.5*math.Sqrt(0.94*0.06/float64(intervals))
}

// BenchmarkExam measures the same more finely. The exams here are short,
// and no multiple of the table, which is where a bias would show.
func TestExamsAreUnbiasedAndTheirIntervalsCover(t *testing.T) {
	const shortDraws, usualDraws = 150, 60
	for _, size := range []struct{ seats, hands, exams int }{{2, 11, 50}, {3, 7, 20}} {
		t.Run(fmt.Sprint(size.seats, " seats"), func(t *testing.T) {
			t.Parallel()
			config := examOf(size.hands, candidates...)
			config.TableSize = size.seats
			c := fitted(t, config)
			var results []*Result
			var all [][]outcome
			for exam := range size.exams {
				c.Seed = fmt.Sprint("repeat ", exam)
				hands := sit(t, c)
				results, all = append(results, summarize(c, hands)), append(all, hands...)
			}
			pool := poolOf(c, all)
			short, usual := pool.try(31, shortDraws), pool.try(200, usualDraws)
			for i, player := range c.Players {
				value, isExact := exactValue(t, size.seats, player.Bot())
				if !isExact {
					value = pool.truth.Players[i].Mean
				}
				var means, overRaw []float64
				covered := 0.0
				for _, result := range results {
					p := result.Players[i]
					if means, overRaw = append(means, p.Mean), append(overRaw, p.Mean-p.RawMean); covers(p.CI95, value) {
						covered++
					}
				}
				wantMean(t, player.Name+"'s score", means, value)
				wantMean(t, player.Name+"'s score less its winnings", overRaw, 0)
				t.Logf("%s: %v of %d cover; drawn with 31 hands %+.2v, with 200 %+.2v", player.Name, covered, size.exams, short[i], usual[i])
				if isTooSeldom(size.exams, covered/float64(size.exams)) ||
					isTooSeldom(shortDraws, short[i].covered, short[i].rawCovered, short[i].leadCovered) ||
					isTooSeldom(usualDraws, usual[i].covered, usual[i].rawCovered, usual[i].leadCovered) {
					t.Errorf("the intervals of %s cover too seldom", player.Name)
				}
			}
			if saving := handsToCount(spreadOfWinnings(all, 0, size.seats), usual[0].width) / 200; saving < 30 {
				t.Errorf("with 200 hands, the interval of odds is that of counting only %.0f times as many", saving)
			}
		})
	}
}

func TestAPlayerWithNoMistakesHasAnIntervalThatNarrowsSlowly(t *testing.T) {
	c := fitted(t, examOf(50, "bot:solver", "bot:solver"))
	hands := sit(t, c)
	for n, least := range map[int]float64{2: 1, 10: 0.3, 50: 0.05} {
		result := summarize(c, hands[:n])
		if p, lead := result.Players[0], result.Pairs[0].CI95; p.CI95[0] > -least || p.CI95[1] > 0.01 || p.Mean < -0.01 || lead[0] > -least || lead[1] < least {
			t.Errorf("%d hands gave %v in %v, and a lead in %v", n, p.Mean, p.CI95, lead)
		}
	}
	if one := summarize(c, hands[:1]).Players[0]; one.CI95 != nil || one.RawCI95 != nil {
		t.Errorf("one hand gave %s", asJSON(one))
	}
}

func TestSeatsWeighTheSameInTheScoreAndHandsInWhatWasReallyWon(t *testing.T) {
	var games []outcome
	for _, g := range []grade{{Seat: 2, Par: 1, Net: 4}, {Seat: 1, Par: -1, Net: -2, CostlyMoves: []costlyMove{{Loss: 3}}}, {Seat: 2, Stratum: 1, Par: 1, Net: 8, CostlyMoves: []costlyMove{{Loss: 2}}}} {
		games = append(games, outcome{Grade: &g})
	}
	if s := examStandingOf(games, 2); s.Par != 0 || s.Loss != 2 || math.Abs(s.RawMean-10.0/3) > 1e-9 {
		t.Errorf("got %+v", s)
	}
}

// A change here changes what a saved seed means, and so needs a new formatVersion.
func TestASeedAlwaysGivesTheSameHands(t *testing.T) {
	d := fitted(t, examOf(1, "bot:odds")).examDeal(5)
	if got := fmt.Sprint(d.seat, d.stratum, " ", d.seed[:16]); got != "2 0 82128476b242c0d1" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkExam reports how many times fewer hands an exam needs than counting
// chips: by the variances, and by the interval that it reports at 200 hands.
func BenchmarkExam(b *testing.B) {
	for _, seats := range []int{2, 3} {
		for _, player := range append(candidates, "bot:strays-wildly") {
			b.Run(fmt.Sprint(seats, "-seats/", player), func(b *testing.B) {
				for b.Loop() {
					config := examOf(7200, player)
					config.TableSize = seats
					c := fitted(b, config)
					hands := sit(b, c)
					pool, spread := poolOf(c, hands), spreadOfWinnings(hands, 0, seats)
					lost, short, usual := pool.truth.Players[0].losses, pool.try(30, 1000)[0], pool.try(200, 1000)[0]
					variance := lost.variance(lost.byHand)
					lost.groups = grouped(indices(c.Deals), seats, func(hand int) int { return hands[hand][0].Grade.Seat - 1 })
					b.ReportMetric(pool.truth.Players[0].Mean, "score")
					b.ReportMetric(spread/float64(c.Deals)/variance, "times-fewer-hands")
					b.ReportMetric(handsToCount(spread, usual.width)/200, "times-fewer-at-200")
					b.ReportMetric(lost.variance(lost.byHand)/variance, "times-from-strata")
					b.ReportMetric(100*short.covered, "%-covered-at-30")
					b.ReportMetric(100*usual.covered, "%-covered-at-200")
					b.ReportMetric(100*usual.rawCovered, "%-raw-covered-at-200")
				}
			})
		}
	}
}
