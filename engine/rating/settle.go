package rating

import "slices"

// A player settles with settledGames against the anchor or players that have
// settled before it. If it won or lost nearly all of them, which leaves its rating
// open by more than settledHalfWidth each way, it needs more, up to lopsidedGames.
const (
	settledGames     = 30
	settledHalfWidth = 150
	lopsidedGames    = 100
)

// lastRound keeps a ladder of accounts, each settled by beating the one before,
// from reaching ratings and depths that would make every fit slow.
const lastRound = 5

// settlement is when a player settled, and on what evidence.
type settlement struct {
	// round is 1 for the anchor, 2 for those that it settled, and so on. It is 0 while provisional.
	round int

	wins, evidence int // Against the players of earlier rounds.
	allEvidence    int
}

func (f settlement) isSettled() bool { return f.round > 0 }

// isEnough reports whether a player has played the settled enough to settle too. A game
// counts in part if only some of its rivals were settled. That share is rough where a
// game's rivals vary in number, so games against the house also count by themselves.
func (f settlement) isEnough(own Tally, basis Basis) bool {
	has := func(least int) bool {
		return f.evidence > 0 && (own.Games*f.evidence >= least*f.allEvidence || own.HouseMargins.Count >= least)
	}
	if !has(settledGames) {
		return false
	}
	const mostDeviation = settledHalfWidth / (z95 * eloPerLogit)
	results, share := float64(f.evidence)/unitsPerWin, float64(f.wins)/float64(f.evidence)
	information := priorPrecision + results*share*(1-share)
	return basis == ByMeanScore || information*mostDeviation*mostDeviation >= 1 || has(lopsidedGames)
}

// settle returns each player's settlement. It grows the settled outward from the anchor, a
// round at a time, so that the players' order cannot matter.
func settle(f Field, anchor int32, basis Basis) []settlement {
	settlements, pairsOf := make([]settlement, len(f.Players)), f.pairsByPlayer()
	for _, p := range f.Pairs {
		settlements[p.A].allEvidence += p.evidence()
		settlements[p.B].allEvidence += p.evidence()
	}
	settlements[anchor].round = 1
	for round, newest := 2, []int32{anchor}; len(newest) > 0 && round <= lastRound; round++ {
		var met []int32
		for _, player := range newest {
			for _, i := range pairsOf[player] {
				p := f.Pairs[i]
				rival, wins := p.A, p.Wins
				if rival == player {
					rival, wins = p.B, p.Losses
				}
				if theirs := &settlements[rival]; !theirs.isSettled() {
					theirs.wins, theirs.evidence, met = theirs.wins+wins, theirs.evidence+p.evidence(), append(met, rival)
				}
			}
		}
		slices.Sort(met)
		newest = slices.DeleteFunc(slices.Compact(met), func(i int32) bool { return !settlements[i].isEnough(f.Players[i], basis) })
		for _, player := range newest {
			settlements[player].round = round
		}
	}
	return settlements
}

// pairsByPlayer returns the indexes in Pairs of each player's pairs. It counts them first,
// since lists that grew by appending would waste half of a large field's memory.
func (f Field) pairsByPlayer() [][]int32 {
	counts, lists := make([]int, len(f.Players)), make([][]int32, len(f.Players))
	for _, p := range f.Pairs {
		counts[p.A]++
		counts[p.B]++
	}
	for player, count := range counts {
		lists[player] = make([]int32, 0, count)
	}
	for i, p := range f.Pairs {
		lists[p.A], lists[p.B] = append(lists[p.A], int32(i)), append(lists[p.B], int32(i))
	}
	return lists
}
