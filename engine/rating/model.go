package rating

import (
	"cmp"
	"math"
	"slices"
)

// priorPrecision is a normal prior of 2 logits, about 350 points. It keeps an
// unbeaten player finite, and a field that has never met the anchor in place.
//
// A provisional player's is round the anchor. A settled player's is round those
// who settled it. Otherwise each account that an agent settled by beating it would
// be drawn up towards the anchor, and would push that agent up with it.
const priorPrecision = 1.0 / (2 * 2)

// model is Bradley–Terry: a beats b with the chance logistic(strength a − b).
// Player 0 is the anchor, whose strength stays 0. The settled come next, and are
// fitted first, so that no result of a provisional player can move them.
type model struct {
	players              []Tally
	links                []link // In the order of compareLinks.
	strength             []float64
	settled, provisional *stage
}

// link is two players that have met, with a < b.
type link struct {
	a, b        int32
	wins, games float32 // The wins are a's.
	prior       float32 // The part of b's priorPrecision that is round a.
	information float32
}

func newModel(f Field, anchor Player, basis Basis) *model {
	root := slices.IndexFunc(f.Players, func(own Tally) bool { return own.A == anchor })
	if root < 0 {
		root, f.Players = len(f.Players), append(slices.Clip(f.Players), Tally{A: anchor, B: anchor})
	}
	footings := settle(f, int32(root), basis)

	// Floating-point sums depend on their order, so that is fixed first.
	order := make([]int, len(f.Players))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := footings[i], footings[j]
		return cmp.Or(falseFirst(b.isSettled(), a.isSettled()), cmp.Compare(a.round, b.round), ComparePlayers(f.Players[i].A, f.Players[j].A))
	})
	n := len(order)
	m := &model{players: make([]Tally, n), links: make([]link, len(f.Pairs)), strength: make([]float64, n)}
	numbers, settled := make([]int32, n), int32(0)
	for number, i := range order {
		if numbers[i], m.players[number] = int32(number), f.Players[i]; footings[i].isSettled() {
			settled++
		}
	}
	for i, p := range f.Pairs {
		if numbers[p.A] > numbers[p.B] {
			p = Pair{p.B, p.A, p.Losses, p.Wins}
		}
		m.links[i] = link{a: numbers[p.A], b: numbers[p.B], wins: float32(p.Wins) / unitsPerWin, games: float32(p.evidence()) / unitsPerWin}
		if later := footings[p.B]; later.round > footings[p.A].round {
			m.links[i].prior = priorPrecision * float32(p.evidence()) / float32(later.evidence)
		}
	}
	slices.SortFunc(m.links, compareLinks)
	m.settled, m.provisional = m.newStage(1, settled, 0), m.newStage(settled, int32(n), priorPrecision)
	return m
}

func compareLinks(x, y link) int {
	return cmp.Compare(int64(x.b)<<32|int64(x.a), int64(y.b)<<32|int64(y.a))
}

// between returns the zero link for players that have not met.
func (m *model) between(c contrast) link {
	if i, met := slices.BinarySearchFunc(m.links, link{a: min(c.a, c.b), b: max(c.a, c.b)}, compareLinks); met {
		return m.links[i]
	}
	return link{}
}

func (m *model) stageOf(player int32) *stage {
	if player < m.provisional.from {
		return m.settled
	}
	return m.provisional
}

func (m *model) stages() []*stage { return []*stage{m.settled, m.provisional} }

// vector has a zero for each player.
func (m *model) vector() []float64 { return make([]float64, len(m.players)) }

// fit finds the likeliest strengths by Newton's method, in steps that change no
// pair's gap by more than one logit, so that it cannot overshoot.
func (m *model) fit() {
	gradient, step := m.vector(), m.vector()
	for _, s := range m.stages() {
		for range 100 {
			s.differentiate(gradient, m.strength)
			s.solve(step, gradient)
			longest := 0.0
			for _, move := range s.of(step) {
				longest = max(longest, math.Abs(move))
			}
			if longest < 1e-6 {
				break
			}
			widest := 1.0
			for _, l := range s.links {
				widest = max(widest, math.Abs(step[l.b]-step[l.a]))
			}
			addTo(s.of(m.strength), 1/widest, s.of(step))
		}
		clear(step) // The next stage holds these players fixed.
	}
}
