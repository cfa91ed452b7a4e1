package rating

import (
	"math"
	"slices"
)

// stage is a range of players that are fitted together, with all earlier ones
// held fixed. Its methods take vectors over all the players. Its information
// matrix is the diagonal, less each link's information between its two players.
type stage struct {
	from, to int32
	links    []link  // Those whose b is in the range.
	prior    float64 // The precision of each player's prior, which is centred on the anchor.

	diagonal                     []float64
	residual, direction, product []float64 // Room for solve.
}

func (m *model) newStage(from, to int32, prior float64) *stage {
	first, _ := slices.BinarySearchFunc(m.links, link{b: from}, compareLinks)
	end, _ := slices.BinarySearchFunc(m.links, link{b: to}, compareLinks)
	return &stage{
		from: from, to: to, links: m.links[first:end], prior: prior,
		diagonal: m.vector(), residual: m.vector(), direction: m.vector(), product: m.vector(),
	}
}

// of returns the stage's own part of a vector.
func (s *stage) of(vector []float64) []float64 { return vector[s.from:s.to] }

// differentiate sets the gradient, and brings the information matrix up to date.
func (s *stage) differentiate(gradient, strength []float64) {
	for i := s.from; i < s.to; i++ {
		gradient[i], s.diagonal[i] = -s.prior*strength[i], s.prior
	}
	for i := range s.links {
		l := &s.links[i]
		lead, games := strength[l.a]-strength[l.b], float64(l.games)
		chance := 1 / (1 + math.Exp(-lead))
		pull := float64(l.wins) - games*chance - float64(l.prior)*lead
		l.information = float32(games*chance*(1-chance)) + l.prior
		gradient[l.a] += pull
		gradient[l.b] -= pull
		s.diagonal[l.a] += float64(l.information)
		s.diagonal[l.b] += float64(l.information)
	}
}

// solve divides a vector by the information matrix. It is the method of conjugate
// gradients, which takes a dozen or two passes over the links in most fields.
func (s *stage) solve(solution, vector []float64) {
	const tolerance = 1e-10
	clear(s.of(solution))
	copy(s.of(s.residual), s.of(vector))
	residual, diagonal, direction := s.of(s.residual), s.of(s.diagonal), s.of(s.direction)
	for round, first, previous := 0, 0.0, math.Inf(1); round < 10*len(residual); round++ {
		size := 0.0
		for i, left := range residual {
			size += left * left / diagonal[i]
		}
		if round == 0 {
			first = size
		}
		if size <= tolerance*first {
			return
		}
		for i, left := range residual {
			direction[i] = left/diagonal[i] + size/previous*direction[i]
		}
		s.multiply()
		stride := size / dot(direction, s.of(s.product))
		addTo(s.of(solution), stride, direction)
		addTo(residual, -stride, s.of(s.product))
		previous = size
	}
}

// multiply sets product to the information matrix times direction, which is zero
// for the players that are held fixed.
func (s *stage) multiply() {
	product, direction := s.product, s.direction
	for i := s.from; i < s.to; i++ {
		product[i] = s.diagonal[i] * direction[i]
	}
	for links, i := s.links, 0; i < len(links); { // A fit spends its time here, so each b's run of links is summed apart.
		b, sum := links[i].b, 0.0
		for own := direction[b]; i < len(links) && links[i].b == b; i++ {
			a, information := links[i].a, float64(links[i].information)
			product[a] -= information * own
			sum += information * direction[a]
		}
		product[b] -= sum
	}
}

func dot(a, b []float64) (sum float64) {
	for i, value := range a {
		sum += value * b[i]
	}
	return sum
}

// addTo adds a multiple of a vector to sum.
func addTo(sum []float64, times float64, vector []float64) {
	for i, value := range vector {
		sum[i] += times * value
	}
}
