package match

import (
	"cmp"
	"slices"
)

// examLimits tells a reader what an exam's score does not measure.
const examLimits = "The score measures play against this one opponent, with no talk, and 0 is about the best possible. " +
	"A player that never bluffs may lose little to it, and still be easy to exploit."

// worstShown is how many of a player's decisions a result gives in full.
const worstShown = 10

// ExamStanding is what an exam adds to a player's standing, whose mean is Par less Loss.
type ExamStanding struct {
	RawMean float64     `json:"raw_mean"` // What it really won a hand.
	RawCI95 *[2]float64 `json:"raw_ci95"`

	Par  float64 `json:"par"`
	Loss float64 `json:"loss"`

	// Each of these adds up to Loss, and has its largest part first.
	ByPhase []lossPart `json:"loss_by_phase"`
	ByKind  []lossPart `json:"loss_by_kind"`

	Worst []mistake `json:"worst"`

	losses losses
}

// lossPart is what the moves of one phase, or of one kind, gave away a hand.
type lossPart struct {
	Name  string  `json:"name"`
	Moves int     `json:"moves"`
	Loss  float64 `json:"loss"`
}

// mistake is a costly move that the player itself chose, with where to find its record.
type mistake struct {
	Hand    int    `json:"hand"`
	Session string `json:"session"`
	Seat    int    `json:"seat"`
	costlyMove
}

// scoreExam fills in each player's mean, interval and losses.
func (r *Result) scoreExam(solver string, deals [][]outcome) {
	r.Hands, r.Solver, r.Limits, r.Measure = len(deals), solver, examLimits, parLessLoss
	for i := range r.Players {
		games := make([]outcome, len(deals))
		for hand := range deals {
			games[hand] = deals[hand][i]
		}
		player := &r.Players[i]
		player.ExamStanding = examStandingOf(games, r.TableSize)
		player.Mean, player.winnings = player.Par-player.Loss, winnings{divisor: 1}
		if lost := player.losses.interval(risk); lost != nil {
			player.CI95 = &[2]float64{player.Par - lost[1], player.Par - lost[0]}
		}
		for _, loss := range player.losses.byHand {
			player.winnings.byDeal = append(player.winnings.byDeal, player.Par-loss)
		}
	}
}

// examStandingOf works out one player's standing from its games, which are in the order of
// the hands.
func examStandingOf(games []outcome, tableSize int) *ExamStanding {
	var grades []*grade
	for _, game := range games {
		grades = append(grades, game.Grade)
	}
	s := &ExamStanding{ByPhase: []lossPart{}, ByKind: []lossPart{}, Worst: []mistake{}, losses: losses{sample: sampleOf(grades, tableSize)}}
	var won []float64
	for hand, g := range grades {
		weight := s.losses.weights[hand]
		s.Par, s.Loss, s.losses.atStake = s.Par+weight*g.Par, s.Loss+weight*g.loss(), s.losses.atStake+weight*g.AtStake
		won, s.losses.byHand = append(won, float64(g.Net)), append(s.losses.byHand, g.loss())
		for _, move := range g.CostlyMoves {
			s.ByPhase, s.ByKind = withLoss(s.ByPhase, move.Phase, weight*move.Loss), withLoss(s.ByKind, move.Kind, weight*move.Loss)
			if move.Situation != nil {
				s.Worst = append(s.Worst, mistake{Hand: hand + 1, Session: games[hand].Session, Seat: g.Seat, costlyMove: move})
			}
		}
	}
	raw := s.losses.unweighted().studentEstimate(won)
	s.RawMean, s.RawCI95 = raw.Mean, raw.CI95
	for _, parts := range [][]lossPart{s.ByPhase, s.ByKind} {
		slices.SortStableFunc(parts, func(a, b lossPart) int { return cmp.Compare(b.Loss, a.Loss) })
	}
	slices.SortStableFunc(s.Worst, func(a, b mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	s.Worst = s.Worst[:min(len(s.Worst), worstShown)]
	return s
}

// withLoss adds one move's loss to the part of this name, which it appends if it is new.
func withLoss(parts []lossPart, name string, loss float64) []lossPart {
	i := slices.IndexFunc(parts, func(part lossPart) bool { return part.Name == name })
	if i < 0 {
		i, parts = len(parts), append(parts, lossPart{Name: name})
	}
	parts[i].Moves, parts[i].Loss = parts[i].Moves+1, parts[i].Loss+loss
	return parts
}
