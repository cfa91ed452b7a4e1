package match

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// unseenMistakes is how many an interval allows for beyond those that were made.
	// Fay and Feuer's interval adds one, and its less cautious mid-p form about a half.
	unseenMistakes = 0.5

	// unseenSize is how many times larger that mistake is than the worst choice of an
	// average hand, since it may come in a big pot. BenchmarkExam shows the coverage that it gives.
	unseenSize = 2.5
)

// losses are what a player's moves gave away, hand by hand. Most are 0 and a few
// are large, so Student's interval would be too narrow, and empty if all were 0.
type losses struct {
	sample
	byHand []float64

	// atStake is what the worst choice in an average hand would have lost.
	atStake float64
}

// interval returns a confidence interval for the mean loss, or nil after a single hand. It
// treats the mean as a gamma variable with the same variance, as Fay and Feuer do for
// weighted counts of rare events.
func (l losses) interval(risk float64) *[2]float64 {
	if l.groups == nil || l.atStake == 0 {
		return nil
	}
	mean, variance, unseen := l.mean(l.byHand), l.variance(l.byHand), unseenSize*l.atStake/float64(len(l.byHand))
	return &[2]float64{
		gammaQuantile(mean, variance, risk/2),
		gammaQuantile(mean+unseenMistakes*unseen, variance+unseenMistakes*unseen*unseen, 1-risk/2),
	}
}

func gammaQuantile(mean, variance, p float64) float64 {
	if variance <= mean*mean*1e-12 {
		return mean
	}
	return distuv.Gamma{Alpha: mean * mean / variance, Beta: mean / variance}.Quantile(p)
}

// excessOver bounds how much more this player loses than another on the same
// hands. What each lost beyond the other is skewed as losses are, so those two
// get an interval each, which are then joined as Zou and Donner's are.
func (l losses) excessOver(other losses, risk float64) *[2]float64 {
	more, less, difference := l.beyond(other), other.beyond(l), make([]float64, len(l.byHand))
	for hand := range difference {
		difference[hand] = l.byHand[hand] - other.byHand[hand]
	}
	ofMore, ofLess := more.interval(risk), less.interval(risk)
	if ofMore == nil || ofLess == nil {
		return nil
	}
	correlation := 0.0
	if a, b := l.variance(more.byHand), l.variance(less.byHand); a*b > 0 {
		correlation = (a + b - l.variance(difference)) / (2 * math.Sqrt(a*b))
	}
	join := func(a, b float64) float64 { return math.Sqrt(max(a*a+b*b-2*correlation*a*b, 0)) }
	a, b := l.mean(more.byHand), l.mean(less.byHand)
	return &[2]float64{a - b - join(a-ofMore[0], ofLess[1]-b), a - b + join(ofMore[1]-a, b-ofLess[0])}
}

// beyond returns, hand by hand, how much more this player lost than the other, or 0.
func (l losses) beyond(other losses) losses {
	part := losses{sample: l.sample, atStake: l.atStake}
	for hand, loss := range l.byHand {
		part.byHand = append(part.byHand, max(loss-other.byHand[hand], 0))
	}
	return part
}
