package liarsdice

import (
	"math/rand/v2"

	"github.com/parlor/parlor/engine"
)

// bidSlack is how much less likely than its safest bid the bot's may be. It keeps
// the bids from spelling out the bot's cup.
const bidSlack = 0.05

// oddsBot challenges when that is more likely to succeed than its safest bid is
// to be true. Otherwise it picks among the bids that are nearly as safe.
func oddsBot(seen *engine.View, rng *rand.Rand) engine.Action {
	v, err := engine.StateAs[view](seen)
	if err != nil {
		return seen.DefaultAction.Action
	}
	own := v.Players[*seen.You-1].Dice
	tail := chancesOfAtLeast(v.DiceInPlay-len(own), v.WildOnes)
	chance := func(count, face int) float64 {
		held, _ := countFace(own, face, v.WildOnes)
		return tail[min(max(count-held, 0), len(tail)-1)]
	}

	safest := 0.0
	for _, choice := range seen.LegalActions {
		if choice.Name == bidAction {
			safest = max(safest, chance(choice.Args[countArg], choice.Args[faceArg]))
		}
	}
	if v.Bid != nil && 1-chance(v.Bid.Count, v.Bid.Face) >= safest {
		return engine.Action{Name: challengeAction}
	}

	var bids []engine.Action
	for _, choice := range seen.LegalActions {
		face := choice.Args[faceArg]
		count, most := choice.Range(countArg)
		for ; choice.Name == bidAction && count <= most && chance(count, face) >= safest*(1-bidSlack); count++ {
			bids = append(bids, bidOf(count, face))
		}
	}
	return bids[rng.IntN(len(bids))]
}

// chancesOfAtLeast returns, for each k up to one more than the unseen dice, the chance
// that k or more of them count as a given face.
func chancesOfAtLeast(unseen int, wildOnes bool) []float64 {
	matching := 1.0
	if wildOnes {
		matching = 2
	}
	tail := make([]float64, unseen+2)
	tail[0] = 1
	for dice := 1; dice <= unseen; dice++ {
		for k := dice; k >= 1; k-- {
			// Dividing last rounds alike on every processor, as a fused multiply and add would not.
			tail[k] += (tail[k-1] - tail[k]) * matching / faces
		}
	}
	return tail
}
