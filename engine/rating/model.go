package rating

import "math"

// priorPrecision is a normal prior of 2 logits, about 350 points, round the
// anchor. It keeps an unbeaten player finite, and a field that has never met
// the anchor in place.
const priorPrecision = 1.0 / (2 * 2)

// model is Bradley–Terry: a beats b with the chance logistic(strength a − b).
// Player 0 is the anchor, whose strength stays 0.
type model struct {
	pairs    []pair
	strength []float64
	diagonal []float64 // Of the information matrix, whose other entries are the pairs'.
}

type pair struct {
	a, b        int
	wins, games float64
	information float64
}

func newModel(tallies []Tally, anchor Player) (*model, map[Player]int) {
	m, index := new(model), map[Player]int{anchor: 0}
	for _, t := range tallies {
		for _, player := range []Player{t.A, t.B} {
			if _, known := index[player]; !known {
				index[player] = len(index)
			}
		}
		if t.A != t.B {
			m.pairs = append(m.pairs, pair{
				a: index[t.A], b: index[t.B], wins: float64(t.Wins) / unitsPerWin, games: float64(t.Wins+t.Losses) / unitsPerWin,
			})
		}
	}
	m.strength, m.diagonal = make([]float64, len(index)), make([]float64, len(index))
	return m, index
}

// fit finds the likeliest strengths by Newton's method, in steps of at most one
// logit so that it cannot overshoot.
func (m *model) fit() {
	for range 100 {
		step, longest := m.solve(m.gradient(), 1e-16), 0.0
		for _, move := range step {
			longest = max(longest, math.Abs(move))
		}
		if longest < 1e-7 {
			return
		}
		for i, move := range step {
			m.strength[i] += move / max(1, longest)
		}
	}
}

// gradient also brings the information matrix up to date.
func (m *model) gradient() []float64 {
	gradient := make([]float64, len(m.strength))
	for i, strength := range m.strength {
		gradient[i], m.diagonal[i] = -priorPrecision*strength, priorPrecision
	}
	for i := range m.pairs {
		p := &m.pairs[i]
		chance := 1 / (1 + math.Exp(m.strength[p.b]-m.strength[p.a]))
		surprise := p.wins - p.games*chance
		p.information = p.games * chance * (1 - chance)
		gradient[p.a] += surprise
		gradient[p.b] -= surprise
		m.diagonal[p.a] += p.information
		m.diagonal[p.b] += p.information
	}
	return gradient
}

// variance is that of a player's distance from the anchor, so it includes the
// doubt about everyone through whom the two are compared.
func (m *model) variance(player int) float64 {
	unit := make([]float64, len(m.strength))
	unit[player] = 1
	return m.solve(unit, 1e-8)[player]
}

// solve divides by the information matrix, using up residual. It is the method
// of conjugate gradients, which needs memory only for the pairs that have met,
// where a dense matrix would outgrow a small Lambda.
func (m *model) solve(residual []float64, tolerance float64) []float64 {
	n := len(residual)
	solution, direction, product := make([]float64, n), make([]float64, n), make([]float64, n)
	for round, first, previous := 0, 0.0, math.Inf(1); round < 10*n; round++ {
		size := 0.0
		for i := 1; i < n; i++ {
			size += residual[i] * residual[i] / m.diagonal[i]
		}
		if round == 0 {
			first = size
		}
		if size <= tolerance*first {
			break
		}
		for i := 1; i < n; i++ {
			direction[i] = residual[i]/m.diagonal[i] + size/previous*direction[i]
		}
		stride := size / m.multiply(product, direction)
		for i := 1; i < n; i++ {
			solution[i] += stride * direction[i]
			residual[i] -= stride * product[i]
		}
		previous = size
	}
	return solution
}

// multiply sets product to the information matrix times vector, and returns
// their dot product.
func (m *model) multiply(product, vector []float64) (dot float64) {
	for i, value := range vector {
		product[i] = m.diagonal[i] * value
	}
	for _, p := range m.pairs {
		product[p.a] -= p.information * vector[p.b]
		product[p.b] -= p.information * vector[p.a]
	}
	for i, value := range vector {
		dot += value * product[i]
	}
	return dot
}
