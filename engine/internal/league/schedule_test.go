package league

import (
	"fmt"
	"slices"
	"testing"
)

// meetingsIn counts each pair's games from the tables themselves, and checks each round's seats.
func meetingsIn(t *testing.T, entrants, tableSize, rounds int) (counts []int) {
	schedule, met := newSchedule(entrants, tableSize, rounds), map[[2]int]int{}
	for round := 1; round <= rounds; round++ {
		sat := map[[2]int]bool{}
		for table := range entrants {
			seats := schedule.Table(round, table, entrants)
			for seat, entrant := range seats {
				sat[[2]int{entrant, seat}] = true
				for _, rival := range seats[:seat] {
					met[[2]int{min(entrant, rival), max(entrant, rival)}]++
				}
			}
		}
		if len(sat) != entrants*tableSize {
			t.Fatalf("in round %d, not everyone takes each seat once: %v", round, schedule)
		}
	}
	for b := range entrants {
		if met[[2]int{b, b}] > 0 {
			t.Fatalf("entrant %d meets itself: %v", b, schedule)
		}
		for a := range b {
			counts = append(counts, met[[2]int{a, b}])
		}
	}
	return counts
}

func TestEveryoneTakesEachSeatOnceARoundAndNoPairMeetsMuchMoreThanAnother(t *testing.T) {
	for _, entrants := range []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 16, 25, 40} {
		for tableSize := 2; tableSize <= min(entrants, 10); tableSize++ {
			for _, rounds := range []int{1, 2, 3, 5, 10, 30} {
				counts := meetingsIn(t, entrants, tableSize, rounds)
				if least, most := slices.Min(counts), slices.Max(counts); most > least+2 {
					t.Errorf("%d entrants, tables of %d, %d rounds: pairs meet %d to %d times", entrants, tableSize, rounds, least, most)
				}
			}
		}
	}
}

func TestWhereAllPairsCanMeetEquallyOftenTheyDo(t *testing.T) {
	for _, size := range [][3]int{{4, 2, 3}, {5, 2, 2}, {12, 2, 11}, {4, 3, 1}, {7, 3, 1}, {13, 3, 2}, {12, 3, 11}, {13, 4, 1}, {11, 5, 1}} {
		if counts := meetingsIn(t, size[0], size[1], size[2]); slices.Min(counts) != slices.Max(counts) {
			t.Errorf("entrants, seats and rounds %v: pairs meet %d to %d times", size, slices.Min(counts), slices.Max(counts))
		}
	}
}

func TestThreeAtOneTableSitBothWaysRound(t *testing.T) {
	schedule, orders := newSchedule(3, 3, 2), map[string]bool{}
	for i := range 6 {
		orders[fmt.Sprint(schedule.Table(1+i/3, i%3, 3))] = true
	}
	if len(orders) != 6 {
		t.Errorf("two rounds have only the seatings %v", orders)
	}
}

func BenchmarkTheLargestSchedule(b *testing.B) {
	for b.Loop() {
		newSchedule(mostEntrants, 10, mostGames/mostEntrants)
	}
}
