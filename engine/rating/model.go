package rating

import (
	"cmp"
	"math"
	"slices"
)

// priorPrecision is that of a normal prior whose deviation is 2 logits, about 350 points.
// It keeps an unbeaten player finite, and a field that has never met the anchor in place.
//
// A provisional player's prior is centred on the anchor. A settled player's is centred on
// those who settled it. Otherwise each account that an agent settled by beating it would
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
	prior       float32 // The part of b's priorPrecision that is centred on a.
	information float32
}

func newModel(f Field, anchor Player, basis Basis) *model {
	root := slices.IndexFunc(f.Players, func(own Tally) bool { return own.A == anchor })
	if root < 0 {
		root, f.Players = len(f.Players), append(slices.Clip(f.Players), Tally{A: anchor, B: anchor})
	}
	settlements := settle(f, int32(root), basis)

	n := len(f.Players)
	m := &model{players: make([]Tally, n), strength: make([]float64, n)}
	numbers, settled := make([]int32, n), int32(0)
	for number, i := range fitOrder(f.Players, settlements) {
		if numbers[i], m.players[number] = int32(number), f.Players[i]; settlements[i].isSettled() {
			settled++
		}
	}
	m.links = linksOf(f.Pairs, numbers, settlements)
	m.settled, m.provisional = m.newStage(1, settled, 0), m.newStage(settled, int32(n), priorPrecision)
	return m
}

// fitOrder returns the players' indexes in the order of a model: the settled by round,
// and then the provisional. Names break ties, since floating-point sums depend on their order.
func fitOrder(players []Tally, settlements []settlement) []int {
	order := make([]int, len(players))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := settlements[i], settlements[j]
		return cmp.Or(falseFirst(b.isSettled(), a.isSettled()), cmp.Compare(a.round, b.round), ComparePlayers(players[i].A, players[j].A))
	})
	return order
}

// linksOf turns a field's pairs into sorted links. Numbers has each player's number in the model.
func linksOf(pairs []Pair, numbers []int32, settlements []settlement) []link {
	links := make([]link, len(pairs))
	for i, p := range pairs {
		if numbers[p.A] > numbers[p.B] {
			p = Pair{p.B, p.A, p.Losses, p.Wins}
		}
		links[i] = link{a: numbers[p.A], b: numbers[p.B], wins: float32(p.Wins) / unitsPerWin, games: float32(p.evidence()) / unitsPerWin}
		if later := settlements[p.B]; later.round > settlements[p.A].round {
			links[i].prior = priorPrecision * float32(p.evidence()) / float32(later.evidence)
		}
	}
	slices.SortFunc(links, compareLinks)
	return links
}

func compareLinks(x, y link) int {
	return cmp.Compare(int64(x.b)<<32|int64(x.a), int64(y.b)<<32|int64(y.a))
}

// between returns the link between a contrast's players, or the zero link if they have not met.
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

// vector returns a new vector, with a zero for each player.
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
