package match

import (
	"maps"
	"slices"
	"testing"
)

// spread is the most less the fewest, among a number of counts of which some may be missing.
func spread(counts map[[2]int]int, all int) int {
	values := append(slices.Collect(maps.Values(counts)), make([]int, all-len(counts))...)
	return slices.Max(values) - slices.Min(values)
}

func TestTheScheduleIsBalancedWhereverItStops(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {3, 2}, {3, 3}, {4, 3}, {4, 4}, {5, 3}, {6, 2}, {6, 6}, {7, 4}, {10, 3}} {
		n, seats := size[0], size[1]
		schedule := newSchedule("a seed", n, seats)
		met, onLeft, worstMet, worstLeft := map[[2]int]int{}, map[[2]int]int{}, 0, 0
		for range 200 {
			d, held := schedule.next(), map[[2]int]int{}
			for rotation := range n {
				seating := d.seating(rotation)
				for seat, a := range seating {
					held[[2]int{a, seat}]++
					onLeft[[2]int{a, seating[(seat+1)%seats]}]++
					for _, b := range seating[:seat] {
						met[[2]int{min(a, b), max(a, b)}]++
					}
				}
			}
			if len(held) != n*seats {
				t.Fatalf("%v: in deal %d, not everyone held every seat", size, d.number)
			}
			worstMet, worstLeft = max(worstMet, spread(met, n*(n-1)/2)), max(worstLeft, spread(onLeft, n*(n-1)))
		}
		// One deal can add as many games as there are seats to a count.
		if t.Log(size, worstMet, worstLeft); worstMet > 3*seats || worstLeft > 3*seats {
			t.Errorf("%v: meetings differed by up to %d games, and neighbours by %d", size, worstMet, worstLeft)
		}
	}
}

func TestASmallFieldSharesALargeTableAndHoldsEachSeatOnce(t *testing.T) {
	for _, size := range [][2]int{{2, 6}, {2, 7}, {3, 10}, {6, 10}} {
		n, seats := size[0], size[1]
		schedule, partners := newSchedule("a seed", n, seats), map[int]bool{}
		for range 200 {
			d, held := schedule.next(), map[[2]int]bool{}
			for rotation := range n {
				seating, shares := d.seating(rotation), make([]int, n)
				for seat, player := range seating {
					held[[2]int{player, seat}] = true
					if shares[player]++; player == seating[0] {
						partners[seat] = true
					}
				}
				if slices.Max(shares)-slices.Min(shares) > 1 {
					t.Fatalf("%v: a table is %v", size, seating)
				}
			}
			if len(held) != n*seats {
				t.Fatalf("%v: in deal %d, not everyone held every seat", size, d.number)
			}
		}
		if len(partners) != seats {
			t.Errorf("%v: the first seat's player only ever also held %v", size, partners)
		}
	}
}

func TestThreePlayersChangeDirectionFromDealToDeal(t *testing.T) {
	schedule, clockwise := newSchedule("a seed", 3, 3), 0
	for deals := 1; deals <= 20; deals++ {
		if circle := schedule.next().seating(0); circle[1] == (circle[0]+1)%3 {
			clockwise++
		}
		if deals%2 == 0 && clockwise != deals/2 {
			t.Fatalf("%d of %d deals went one way", clockwise, deals)
		}
	}
}

// A change here changes what a saved seed means, and so needs a new formatVersion.
func TestASeedAlwaysGivesTheSameDeals(t *testing.T) {
	// From: printf deal/1 | openssl dgst -sha256 -hmac 'a seed'
	const seed = "cbd0cbb80b0ca12fb6da8ffdce891b2f624cd430ce78cfcfbaa5b5b586834e27"
	if got := newSchedule("a seed", 5, 3).next(); got.seed != seed || !slices.Equal(append(got.seating(0), got.seating(3)...), []int{0, 3, 2, 4, 1, 0}) {
		t.Errorf("got %+v", got)
	}
}
