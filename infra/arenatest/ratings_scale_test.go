package arenatest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/memory"
)

func wantRatings(t *testing.T, got, want []rating.Rating) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("the ratings (-want +got):\n%s", diff[:min(len(diff), 3000)])
	}
}

func TestTwoHundredGamesEndingAmongAThousandAgentsCostOneFitForWhichNoMoveWaits(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	sums, keys := seedField(t, c.store, 1000, 10_000), trio(t, c.lobby)
	c.rateOneMore(keys)
	for range 200 {
		playRated(t, c.lobby, keys)
	}
	fits := c.store.count("group pairs")
	c.deliver(1, wakeUps(t, c.store))
	want(t, "results written", c.store.count("put batch"), 201)

	// A whole game is played, and its result recorded, while the fit stands still.
	c.store.before("put board", func() { c.deliver(1, []arena.Alarm{playRated(t, c.lobby, keys)}) })
	c.deliver(2, wakeUps(t, c.store))
	want(t, "fits", c.store.count("group pairs")-fits, 1)
	want(t, "games", leaderboard(t, c.lobby).Games, 10_201)

	c.rest()
	sums.add(slices.Repeat(rating.Tallies(trioResults), 202)...)
	wantRatings(t, leaderboard(t, c.lobby).Ratings, sums.ratings())
}

func TestEachOfThreeThousandAgentsFindsItsRatingAndAFitTakesFewCalls(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	sums, keys := seedField(t, c.store, 3000, 30_000), trio(t, c.lobby)
	c.rateOneMore(keys)
	playRated(t, c.lobby, keys)
	calls := c.store.count("")
	c.rest()
	if calls = c.store.count("") - calls; calls > 60 || c.store.count("group tally") != 1 || c.store.mostBytes > arena.MaxCommitBytes*3/4 {
		t.Errorf("a fit took %d calls, format 1 was read %d times, and a record has %d bytes", calls, c.store.count("group tally"), c.store.mostBytes)
	}

	sums.add(slices.Repeat(rating.Tallies(trioResults), 2)...)
	all, reads := sums.ratings(), c.store.count("")
	board := leaderboard(t, c.lobby)
	want(t, "reads for a leaderboard", c.store.count("")-reads, 1)
	want(t, "players", board.Players, 3004)
	all[1499].AheadOfNext = nil
	wantRatings(t, board.Ratings, all[:1500])

	agents := slices.DeleteFunc(all, func(r rating.Rating) bool { return !strings.HasPrefix(r.Name, "agent") })
	ownRating := func(name string) rating.Rating { return must(c.lobby.Profile(t.Context(), name)).Ratings[0].Rating }
	sample := []rating.Rating{agents[0], agents[1600], agents[2345], agents[2999]}
	for _, r := range sample {
		register(t, c.lobby, r.Name)
		wantRatings(t, []rating.Rating{ownRating(r.Name)}, []rating.Rating{r})
	}
	want(t, "error", c.lobby.Bar(t.Context(), operator, sample[1].Name), nil)
	c.rest()
	want(t, "the last rank, after a bar beyond the board", ownRating(sample[3].Name).Rank, sample[3].Rank-1)
}

func TestNoRecordGrowsWithTheBarredNames(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	seedField(t, c.store, 8, 60)
	var released []string
	for i := range 9500 {
		released = append(released, fieldName(4+i))
	}
	want(t, "error", putReleased(c.store.Store, "board", "lucky-hand/1", map[string]any{"barred": released}), nil)
	keys := trio(t, c.lobby)
	c.rateOneMore(keys)
	want(t, "players: four agents, the trio and the anchor", leaderboard(t, c.lobby).Players, 8)
	if c.store.mostBytes > 50<<10 {
		t.Errorf("a record has %d bytes", c.store.mostBytes)
	}

	bar := func(i int) (mostBytes int) {
		register(t, c.lobby, fmt.Sprint("spam", 1000+i))
		c.store.mostBytes = 0
		want(t, "error", c.lobby.Bar(t.Context(), operator, fmt.Sprint("spam", 1000+i)), nil)
		return c.store.mostBytes
	}
	first := bar(0)
	for i := range 200 {
		want(t, "the largest record that a bar writes", bar(1+i), first)
	}
	c.rateOneMore(keys)
	board := leaderboard(t, c.lobby)
	want(t, "games and players", fmt.Sprint(board.Games, board.Players), "62 8")
}
