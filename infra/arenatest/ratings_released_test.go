package arenatest

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/memory"
)

// leaveHalfCounted plays a game, and stores what format 1 held if it died after adding
// so many of that game's tallies. With one more than there are, it marked the game too.
func leaveHalfCounted(c *club, keys []string, added int) tallySums {
	sums, session := seedField(c.t, c.store, 8, 60), playRated(c.t, c.lobby, keys).SessionID
	want(c.t, "error", putReleasedLedger(c.store.Store, 61, session, trioResults), nil)
	tallies := releasedTallies(trioResults)
	for i, tally := range tallies {
		sums.add(tally)
		if i%2 == 0 { // These had been met in an earlier game.
			want(c.t, "error", putReleasedTally(c.store.Store, tally, 7), nil)
			sums.add(tally)
		}
		if i < added {
			want(c.t, "error", putReleasedTally(c.store.Store, sums[[2]rating.Player{tally.A, tally.B}], 61), nil)
		}
	}
	if added > len(tallies) {
		want(c.t, "error", putReleased(c.store.Store, "rated", session, 61), nil)
	}
	return sums
}

func TestAGameThatFormatOneLeftHalfCountedCountsOnceWhereverTheUpgradeCrashes(t *testing.T) {
	for _, added := range []int{0, 3, 6, 7} {
		afterEveryRatingCrash(t, func(c *club, crash func()) {
			keys := trio(t, c.lobby)
			sums := leaveHalfCounted(c, keys, added)
			crash()
			c.rest()
			wantRatings(t, leaderboard(t, c.lobby).Ratings, sums.ratings())
			c.rateOneMore(keys)
			sums.add(rating.Tallies(trioResults)...)
			wantRatings(t, leaderboard(t, c.lobby).Ratings, sums.ratings())
			want(t, "games", leaderboard(t, c.lobby).Games, 62)
		})
	}
}

func TestTheUpgradeWorksOnEachStoreAndShutsOlderCodeOut(t *testing.T) {
	onEachStore(t, func(t *testing.T, store arena.Store) {
		c := newClub(t, store)
		c.lobby = c.process(store) // With no wrapper to hide its ScanGroup.
		sums := leaveHalfCounted(c, trio(t, c.lobby), 2)
		c.rest()
		wantRatings(t, leaderboard(t, c.lobby).Ratings, sums.ratings())
		for _, group := range []string{"ledger", "board"} {
			var stored struct{ V int }
			want(t, "error", json.Unmarshal(must(store.Get(t.Context(), arena.Key{Group: group, Name: "lucky-hand/1"})).Value, &stored), nil)
			want(t, "the format of the "+group, stored.V, 2)
		}
	})
}

// Rival upgrades may each save some of the pages.
func TestTheUpgradeSavesTheSamePagesWhateverOrderItReadsIn(t *testing.T) {
	pages := map[string]bool{}
	for _, added := range []int{0, 3, 6} { // The memory store's order is random.
		c := newClub(t, memory.New())
		leaveHalfCounted(c, trio(t, c.lobby), added)
		c.rest()
		for _, group := range []string{"players/lucky-hand/1", "pairs/lucky-hand/1"} {
			pages[string(must(c.store.Get(t.Context(), arena.Key{Group: group, Name: "0"})).Value)] = true
		}
	}
	want(t, "different pages", len(pages), 2)
}

// A crash leaves some pages newer than others, among them the ones that were last and now are not.
func TestPagesThatWereSavedAtDifferentTimesFitTogether(t *testing.T) {
	t.Parallel()
	for stale := range 2 {
		c := newClub(t, memory.New())
		sums := seedField(t, c.store, 250, 250)
		play := func(game int) {
			var keys []string
			results := slices.Clone(trioResults)
			for seat := range results {
				results[seat].Name = fmt.Sprint("new", game, "-", seat)
				keys = append(keys, register(t, c.lobby, results[seat].Name))
			}
			c.rateOneMore(keys)
			sums.add(rating.Tallies(results)...)
		}
		play(0)
		pages := []arena.Key{{Group: "players/lucky-hand/1", Name: "0"}, {Group: "pairs/lucky-hand/1", Name: "0"}}
		old := []arena.Record{must(c.store.Get(t.Context(), pages[0])), must(c.store.Get(t.Context(), pages[1]))}
		ledger := arena.Key{Group: "ledger", Name: "lucky-hand/1"}
		var claimed arena.Record
		c.store.before("put pairs", func() { claimed = must(c.store.Get(t.Context(), ledger)) })
		for game := 1; claimed.Version == 0; game++ {
			play(game)
		}
		want(t, "pages of players", len(must(c.store.Group(t.Context(), pages[0].Group))), 2)
		undo := func(key arena.Key, was arena.Record) {
			want(t, "error", c.store.Put(t.Context(), key, was.Value, must(c.store.Get(t.Context(), key)).Version), nil)
		}
		undo(ledger, claimed)
		undo(pages[stale], old[stale])
		play(99)
		wantRatings(t, leaderboard(t, c.lobby).Ratings, sums.ratings())
	}
}

func TestABoardOfFormatOneIsShownAsItWasAndKeepsItsBars(t *testing.T) {
	c := newClub(t, memory.New())
	seedField(t, c.store, 8, 60)
	row := func(agent, rank int, provisional bool) map[string]any {
		return map[string]any{"name": fieldName(agent), "rank": rank, "rating": 1500 - 100*rank, "provisional": provisional}
	}
	stored := map[string]any{
		"games": 60, "barred": []string{fieldName(1)}, "ratings": []any{row(0, 1, true), row(1, 2, false), row(2, 3, false), row(3, 4, false)},
	}
	want(t, "error", putReleased(c.store.Store, "board", "lucky-hand/1", stored), nil)
	shown := func() (ranks [4]int) {
		for _, r := range leaderboard(t, c.lobby).Ratings {
			if agent := slices.Index([]string{fieldName(0), fieldName(1), fieldName(2), fieldName(3)}, r.Name); agent >= 0 {
				ranks[agent] = r.Rank
			}
		}
		return ranks
	}
	want(t, "the ranks", shown(), [4]int{1, 0, 2, 3})
	register(t, c.lobby, fieldName(2))
	want(t, "error", c.lobby.Bar(t.Context(), operator, fieldName(2)), nil)
	want(t, "the ranks after a bar", shown(), [4]int{1, 0, 0, 2})
	c.rest()
	ranks := shown()
	want(t, "the players after a fit, and the barred ones' ranks", fmt.Sprint(leaderboard(t, c.lobby).Players, ranks[1:3]), "7 [0 0]")
}
