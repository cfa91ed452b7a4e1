package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"
)

// crowd is agents of known strength, which meet in threes.
type crowd struct {
	agents     int
	houseShare float64 // Of games that are one agent's against two of the anchor.
	club       int     // If not 0, agents mostly meet the others of their own club, of this size.
	skewed     bool    // A few agents play most of the games.
}

func (c crowd) play(rng *rand.Rand, count int) (games [][]Result, truth map[Player]float64) {
	players, truth := make([]Player, c.agents), map[Player]float64{house: 0}
	for i := range players {
		players[i] = agent(fmt.Sprint("a", i))
		truth[players[i]] = rng.NormFloat64()
	}
	pick := func() int {
		if c.skewed {
			return int(float64(c.agents) * math.Pow(rng.Float64(), 4))
		}
		return rng.IntN(c.agents)
	}
	for range count {
		first := pick()
		table := []Player{players[first]}
		if rng.Float64() < c.houseShare {
			table = append(table, house, house)
		}
		for inClub := c.club > 0 && rng.IntN(100) > 0; len(table) < 3; {
			next := pick()
			if inClub {
				next = first/c.club*c.club + rng.IntN(c.club)
			}
			if !slices.Contains(table, players[next]) {
				table = append(table, players[next])
			}
		}
		var game []Result
		for _, player := range table {
			game = append(game, Result{Player: player, Score: int(1000 * (truth[player] - math.Log(rng.ExpFloat64())))})
		}
		games = append(games, game)
	}
	return games, truth
}

func (c crowd) fitted(games int) *model {
	played, _ := c.play(rand.New(rand.NewPCG(13, 14)), games)
	m := newModel(fieldOf(sum(played)), house, ByRating)
	m.fit()
	return m
}

// denseVariances inverts the whole system: each strength's error is its own noise
// plus the pull of its rivals' errors, but a provisional rival pulls on no settled player.
func (m *model) denseVariances(contrasts []contrast) (variances []float64) {
	n := len(m.players)
	system, noise := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	system.Set(0, 0, 1)
	for i := 1; i < n; i++ {
		system.Set(i, i, m.stageOf(int32(i)).diagonal[i])
		noise.Set(i, i, system.At(i, i))
	}
	for _, l := range m.links {
		a, b, entry := int(l.a), int(l.b), -float64(l.information)
		if system.Set(b, a, entry); a > 0 && m.stageOf(l.a) == m.stageOf(l.b) {
			system.Set(a, b, entry)
			noise.Set(a, b, entry)
			noise.Set(b, a, entry)
		}
	}
	var inverse, covariance mat.Dense
	if err := inverse.Inverse(system); err != nil {
		panic(err)
	}
	covariance.Product(&inverse, noise, inverse.T())
	for _, c := range contrasts {
		a, b := int(c.a), int(c.b)
		variances = append(variances, covariance.At(a, a)+covariance.At(b, b)-2*covariance.At(a, b))
	}
	return variances
}

// errorsOf returns how far a method is, at worst, from the dense one: in the width
// of an interval, as a share of it, and in the chance of an order.
func (m *model) errorsOf(method func([]contrast) []float64) (width, chance float64) {
	got, want := m.standings(ByRating, nil, method), m.standings(ByRating, nil, m.denseVariances)
	for i, row := range want[:len(want)-1] {
		if row.Player != house {
			width = max(width, math.Abs((got[i].CI95[1]-got[i].CI95[0])/(row.CI95[1]-row.CI95[0])-1))
		}
		chance = max(chance, math.Abs(*got[i].AheadOfNext-*row.AheadOfNext))
	}
	return width, chance
}

func TestExactVariancesAgreeWithTheInverseMatrix(t *testing.T) {
	m := crowd{agents: 40, houseShare: 0.3, skewed: true}.fitted(600)
	if settled := m.settled.to; settled < 5 || settled > 35 {
		t.Fatalf("%d are settled, so one stage is hardly tried", settled)
	}
	if width, chance := m.errorsOf(m.exactVariances); width > 0.002 || chance > 0.0011 {
		t.Errorf("a width is off by %.4f, and a chance by %.4f", width, chance)
	}
}

func TestSampledVariancesAreCloseToTheInverseMatrix(t *testing.T) {
	for c, most := range map[crowd]float64{
		{agents: 300}:                                0.01,
		{agents: 300, houseShare: 0.001}:             0.01,
		{agents: 300, houseShare: 0.6}:               0.01,
		{agents: 300, houseShare: 0.2, skewed: true}: 0.01,
		{agents: 300, club: 100}:                     0.01,
		{agents: 300, club: 3}:                       0.2,
	} {
		m := c.fitted(6000)
		width, chance := m.errorsOf(m.sampledVariances)
		if t.Logf("%+v: %d settled, widths within %.1f%%, chances within %.3f", c, m.settled.to-1, 100*width, chance); width > most || chance > 0.01 {
			t.Errorf("%+v is too far off", c)
		}
	}
}

func TestIntervalsCoverTheTruthInALargeField(t *testing.T) {
	for _, c := range []crowd{{agents: 600, houseShare: 0.2, skewed: true}, {agents: 600, houseShare: 0.6}, {agents: 600, houseShare: 0.001}} {
		games, truth := c.play(rand.New(rand.NewPCG(15, 16)), 15_000)
		ratings, covered := Fit(sum(games), house), 0
		for _, r := range ratings {
			if want := anchorRating + eloPerLogit*truth[r.Player]; r.CI95[0] <= want && want <= r.CI95[1] {
				covered++
			}
		}
		share := float64(covered) / float64(len(ratings))
		if t.Logf("%+v: %.1f%%", c, 100*share); share < 0.92 || share > 0.98 {
			t.Errorf("%+v: the intervals covered %.1f%%", c, 100*share)
		}
	}
}

func TestTheOrderOfThreeThatOnlyMeetEachOtherIsSure(t *testing.T) {
	a, b, c := agent("a"), agent("b"), agent("c")
	ratings := Fit(sum(slices.Concat(finishes(128, a, b, c), finishes(127, a, c, b), finishes(22, b, a, c), finishes(22, c, b, a))), house)
	first, second := ratings[0], ratings[1]
	if first.Player != a || !first.Provisional || first.CI95[0] > second.CI95[1] || *first.AheadOfNext != 1 {
		t.Errorf("%+v is ahead of %+v with the chance %v", first, second, *first.AheadOfNext)
	}
	if chance := *second.AheadOfNext; chance < 0.5 || chance > 0.9 || ratings[2].AheadOfNext != nil {
		t.Errorf("the second is ahead with the chance %v, and the last with %v", chance, ratings[2].AheadOfNext)
	}
}

// Of the neighbours that are given some chance, that share should be in their true order.
func TestTheChanceOfAnOrderIsHowOftenItIsTrue(t *testing.T) {
	for name, fit := range map[string]func([]Tally, Player) []Rating{"rating": Fit, "mean score": fitMeans} {
		rng := rand.New(rand.NewPCG(17, 18))
		var said, right, count [3]float64
		for repeat := range 600 {
			games, truth := crowd{agents: 6, houseShare: float64(repeat%2) * 0.7}.play(rng, 100)
			ratings := fit(sum(games), house)
			for i, r := range ratings[:len(ratings)-1] {
				band := min(int(math.Abs(*r.AheadOfNext-0.5)*6), 2)
				said[band] += max(*r.AheadOfNext, 1-*r.AheadOfNext)
				if count[band]++; (truth[r.Player] > truth[ratings[i+1].Player]) == (*r.AheadOfNext >= 0.5) {
					right[band]++
				}
			}
		}
		for band := range count {
			said, right := said[band]/count[band], right[band]/count[band]
			if t.Logf("by %s: said %.3f, right %.3f of %.0f", name, said, right, count[band]); math.Abs(said-right) > 0.05 {
				t.Errorf("by %s, orders with the chance %.2f were true %.2f of the time", name, said, right)
			}
		}
	}
}

func TestTakingRowsOutGivesWhatAFitWithoutThemWould(t *testing.T) {
	games, _ := crowd{agents: 9, houseShare: 0.5, skewed: true}.play(rand.New(rand.NewPCG(19, 20)), 200)
	field := fieldOf(sum(games))
	for _, basis := range []Basis{ByRating, ByMeanScore} {
		all := field.Fit(house, basis, nil)
		for i := range len(all) - 1 {
			first, second := map[Player]bool{all[i].Player: true}, map[Player]bool{all[i+1].Player: true}
			want := field.Fit(house, basis, map[Player]bool{all[i].Player: true, all[i+1].Player: true})
			if diff := cmp.Diff(want.Ratings(), all.Without(first, basis).Without(second, basis).Ratings()); diff != "" {
				t.Errorf("by %s, without rows %d and %d:\n%s", basis, i+1, i+2, diff)
			}
		}
		left := all.Without(map[Player]bool{all[1].Player: true, all[2].Player: true, all[3].Player: true}, basis)
		if chance := left[0].AheadOfNext; chance != nil {
			t.Errorf("two rows that were never compared have the chance %v", *chance)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	for _, c := range []crowd{
		{agents: 100}, {agents: 1000}, {agents: 3000}, {agents: 10_000}, {agents: 10_000, houseShare: 0.2, skewed: true}, {agents: 9999, club: 3, skewed: true},
	} {
		b.Run(fmt.Sprintf("%+v", c), func(b *testing.B) {
			games, _ := c.play(rand.New(rand.NewPCG(7, 8)), 10*c.agents)
			field := fieldOf(sum(games))
			b.ReportAllocs()
			for b.Loop() {
				field.Fit(house, ByRating, nil)
			}
			b.ReportMetric(float64(len(field.Pairs)), "pairs")
		})
	}
}
