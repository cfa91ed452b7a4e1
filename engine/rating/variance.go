package rating

import (
	"math"
	"math/rand/v2"
)

// The errors in a stage's strengths are normal, with the inverse of its information
// matrix for their covariance. On top of its own, a provisional player has some of
// the errors of the settled players that it is measured by.

// contrast is the strength of a less that of b.
type contrast struct{ a, b int32 }

const (
	// maxExactWork bounds the contrasts times the links and players, since an exact variance takes a solve.
	maxExactWork = 4_000_000

	// A larger field takes a fixed number of solves: so many directions exactly, and so many samples.
	exactDirections = 8
	samples         = 96
)

// variances returns the variance of each contrast: exactly if that is cheap, and otherwise
// by sampling.
func (m *model) variances(contrasts []contrast) []float64 {
	if len(contrasts)*(len(m.links)+len(m.players)) <= maxExactWork {
		return m.exactVariances(contrasts)
	}
	return m.sampledVariances(contrasts)
}

func (m *model) exactVariances(contrasts []contrast) []float64 {
	variances, weights, solution := make([]float64, len(contrasts)), m.vector(), m.vector()
	for i, c := range contrasts {
		clear(weights)
		weights[c.a]++
		weights[c.b]--
		for _, s := range []*stage{m.provisional, m.settled} {
			s.solve(solution, weights)
			variances[i] += dot(s.of(weights), s.of(solution))
			for _, l := range s.links {
				if l.a < s.from {
					weights[l.a] += float64(l.information) * solution[l.b]
				}
			}
		}
	}
	return variances
}

// sampledVariances draws errors at random, but leaves as little to chance as it
// can. The few directions in which a stage is least sure, such as all of it moving
// against an anchor that it has seldom met, are taken exactly. So is the variance
// that would remain of a contrast if every other strength were known.
func (m *model) sampledVariances(contrasts []contrast) []float64 {
	variances, own := make([]float64, len(contrasts)), make([]ownError, len(contrasts))
	for i, c := range contrasts {
		own[i] = m.ownErrorOf(c)
		variances[i] = own[i].a - own[i].b
	}
	errs, pushed := m.vector(), m.vector()
	add := func(noise []float64, weight float64) {
		m.errorsFrom(noise, errs, pushed)
		for i, c := range contrasts {
			others := errs[c.a] - errs[c.b] - own[i].a*noise[c.a] - own[i].b*noise[c.b]
			variances[i] += weight * others * others
		}
	}

	rng := rand.New(rand.NewPCG(1, 1)) // The same results always give the same figures.
	var shared []errorDirection
	for _, s := range m.stages() {
		for range min(exactDirections, (s.to-s.from)/2) {
			shared = append(shared, m.leastCertain(s, rng, shared))
			add(shared[len(shared)-1].noise, 1)
		}
	}
	noise := m.vector()
	for range samples {
		for _, s := range m.stages() {
			s.drawNoise(noise, rng)
		}
		for _, known := range shared {
			addTo(noise, -dot(known.errs, noise), known.noise)
		}
		add(noise, 1.0/samples)
	}

	// The few contrasts between a settled and a provisional player have no such short cut.
	for i, c := range contrasts {
		if c.a != 0 && c.b != 0 && m.stageOf(c.a) != m.stageOf(c.b) {
			variances[i] = m.exactVariances(contrasts[i : i+1])[0]
		}
	}
	return variances
}

// ownError is how a contrast moves with the noise in each of its two players'
// results, while all other players are held fixed.
type ownError struct{ a, b float64 }

func (m *model) ownErrorOf(c contrast) ownError {
	a, b := m.stageOf(c.a).diagonal[c.a], m.stageOf(c.b).diagonal[c.b]
	switch {
	case c.a == c.b:
		return ownError{}
	case c.b == 0:
		return ownError{a: 1 / a}
	case c.a == 0:
		return ownError{b: -1 / b}
	}
	both := float64(m.between(c).information)
	determinant := a*b - both*both
	return ownError{(b - both) / determinant, (both - a) / determinant}
}

// errorsFrom sets errs to how far some noise in the results would move each strength.
func (m *model) errorsFrom(noise, errs, pushed []float64) {
	copy(pushed, noise)
	for _, s := range m.stages() {
		for _, l := range s.links {
			if l.a < s.from {
				pushed[l.b] += float64(l.information) * errs[l.a]
			}
		}
		s.solve(errs, pushed)
	}
}

// drawNoise gives noise whose covariance is the information matrix.
func (s *stage) drawNoise(noise []float64, rng *rand.Rand) {
	for i := s.from; i < s.to; i++ {
		noise[i] = math.Sqrt(s.prior) * rng.NormFloat64()
	}
	var coins uint64
	for i, l := range s.links {
		if coins >>= 1; i%64 == 0 {
			coins = rng.Uint64()
		}
		luck := math.Sqrt(float64(l.information)) * float64(2*int(coins&1)-1)
		if noise[l.b] -= luck; l.a >= s.from {
			noise[l.a] += luck
		}
	}
}

// errorDirection is one standard deviation of a stage's errors in some direction,
// and the noise that would cause it.
type errorDirection struct{ errs, noise []float64 }

// leastCertain finds, by inverse iteration, a direction that is independent of the known ones.
func (m *model) leastCertain(s *stage, rng *rand.Rand, known []errorDirection) errorDirection {
	errs, noise := m.vector(), m.vector()
	s.drawNoise(noise, rng)
	for round := 0; ; round++ {
		for _, other := range known {
			addTo(noise, -dot(other.errs, noise), other.noise)
		}
		s.solve(errs, noise)
		if round == 2 {
			break
		}
		for i := s.from; i < s.to; i++ {
			noise[i] = s.diagonal[i] * errs[i]
		}
	}
	size := math.Sqrt(dot(errs, noise))
	for i := s.from; i < s.to; i++ {
		errs[i], noise[i] = errs[i]/size, noise[i]/size
	}
	return errorDirection{errs, noise}
}
