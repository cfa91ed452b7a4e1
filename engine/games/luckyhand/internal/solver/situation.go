package solver

import "slices"

// broadestSituation is how many of a situation's features it takes to know the legal choices.
const broadestSituation = 3

// situation names a spot by its features, so that like spots share a strategy.
// They come weightiest first, and any start of the name is a broader situation.
func (s *Spot) situation() string {
	me, first, last := s.Players[s.Actor], s.round(FirstBetting), s.round(LastBetting)
	now := first
	if s.Phase != FirstBetting {
		now = last
	}
	var rivals, behind, allIn, kept, deepest int
	winnable, standing := s.Pot, me.Bet+s.ToCall
	for seat, p := range s.Players {
		winnable -= max(0, p.Bet-standing)
		if seat == s.Actor || p.Folded {
			continue
		}
		rivals++
		behind += oneIf(seat > s.Actor)
		allIn += oneIf(p.Chips == 0)
		kept += oneIf(s.hasKept(seat))
		deepest = max(deepest, p.Chips+p.Bet-standing)
	}
	room := (maxWagers - now.wagers) * s.Phase.betSize() // What may yet be staked, beyond a call.
	if s.Phase != LastBetting {
		room += maxWagers * LastBetting.betSize()
	}
	features := [...]int{
		int(s.Phase), oneIf(s.ToCall > 0), oneIf(s.CanWager),
		now.wagers, rivals, s.ToCall, oneIf(s.hasKept(now.wagerer)), min(kept, 2), min(allIn, 1),
		potClass(winnable), min(behind, 2), oneIf(s.hasKept(s.Actor)),
		stackClass(min(me.Chips-s.ToCall, room)), stackClass(min(deepest, room)),
		first.wagers, oneIf(first.wagerer == s.Actor),
	}
	name := make([]byte, len(features))
	for i, feature := range features {
		name[i] = byte(feature)
	}
	return string(name)
}

func (s *Spot) hasKept(seat int) bool { return slices.Contains(s.Moves, Move{seat, Rerolling, Keep}) }

func potClass(chips int) int {
	class, _ := slices.BinarySearch([]int{2, 3, 4, 6, 8, 11, 15, 20, 27, 36}, chips)
	return class
}

// stackClass sorts stacks into four: those that can pay nothing, part of a last-round bet,
// that bet, and a raise of it.
func stackClass(chips int) int {
	class, _ := slices.BinarySearch([]int{0, 3, 7}, chips)
	return class
}

func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
