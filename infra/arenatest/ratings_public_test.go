package arenatest

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/memory"
)

// entrant is a registered agent, and how it chooses. With no way, it never moves.
type entrant struct {
	name, key string
	choose    func(*engine.View) engine.Action
}

func (c *club) enter(name string, choose func(*engine.View) engine.Action) entrant {
	return entrant{name, register(c.t, c.lobby, name), choose}
}

func (c *club) like(bot string) func(*engine.View) engine.Action {
	rng := rand.New(rand.NewPCG(1, 2))
	return func(view *engine.View) engine.Action {
		return c.lobby.Games().Newest(view.Game).Info().Bot(bot)(view, rng)
	}
}

func folding(*engine.View) engine.Action         { return engine.Action{Name: "fold"} }
func defaulting(view *engine.View) engine.Action { return view.DefaultAction.Action }

// queueTogether plays a game to its end. One agent alone queues against the house.
func (c *club) queueTogether(game string, agents ...entrant) (view *engine.View) {
	ctx, queue := c.t.Context(), c.lobby.Queue
	if len(agents) == 1 {
		queue = c.lobby.QueueForHouse
	}
	for _, agent := range agents {
		view = must(queue(ctx, agent.key, game, ""))
	}
	for !view.Status.Ended() {
		agent := agents[slices.IndexFunc(agents, func(a entrant) bool { return a.name == view.Seats[view.ToAct[0]-1].Name })]
		if agent.choose == nil {
			c.elapsed.Add(int64(61 * time.Second))
			view = must(c.lobby.View(ctx, view.ID, "", arena.Wait{}))
			continue
		}
		if view.You == nil || *view.You != view.ToAct[0] {
			view = must(c.lobby.View(ctx, view.ID, agent.key, arena.Wait{}))
		}
		view = must(c.lobby.Act(ctx, view.ID, agent.key, engine.Move{Action: agent.choose(view)}, arena.Wait{}))
	}
	return view
}

func (c *club) ratings(game string) map[string]rating.Rating {
	c.rest()
	byName := map[string]rating.Rating{}
	for _, r := range must(c.lobby.Leaderboard(c.t.Context(), game, 0)).Ratings {
		byName[r.Name] = r
	}
	return byName
}

func TestACallerBesideTwoFreshAccountsThatFoldIsBelowEverySettledAgent(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	honest, cheat, first, second := c.enter("honest", c.like("odds")), c.enter("cheat", c.like("caller")), c.enter("x", folding), c.enter("y", folding)
	for range 100 {
		c.queueTogether("lucky-hand", cheat, first, second)
	}
	for range 40 {
		c.queueTogether("lucky-hand", honest)
	}
	before := c.ratings("lucky-hand")
	if got := before["cheat"]; got.Rank != 3 || !got.Provisional || got.Rating < 1300 || got.HouseMargin != nil || before["honest"].Provisional {
		t.Errorf("the board is %+v", before)
	}

	for range 20 {
		c.queueTogether("lucky-hand", honest, first, second)
	}
	after := c.ratings("lucky-hand")["honest"]
	want(t, "a settled rating, after 20 games beside those accounts", after.CI95, before["honest"].CI95)
	want(t, "its margin against the house", after.HouseMargin.Mean, before["honest"].HouseMargin.Mean)
	want(t, "its games", after.Games, 60)
}

func TestAnAgentThatNeverMovesIsLastWhateverItsDefaultsScore(t *testing.T) {
	c := newClub(t, memory.New())
	idle, first, second := c.enter("idle", nil), c.enter("x", folding), c.enter("y", folding)
	end := c.queueTogether("lucky-hand", idle, first, second)
	if score := *end.Seats[0].Score; score <= *end.Seats[1].Score || score <= *end.Seats[2].Score {
		t.Fatalf("its score of %d is not the best, so this shows nothing", score)
	}
	if got := c.ratings("lucky-hand")["idle"]; got.Rank != 3 || got.Rating >= 1000 || got.Margin.Mean != 10 {
		t.Errorf("got %+v with %+v", got, got.Margin)
	}
}

func TestAlwaysPlayingTheDefaultShowsAsALossInTheMargin(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	meek := c.enter("meek", defaulting)
	for range 150 {
		c.queueTogether("d12-poker", meek)
	}
	got := c.ratings("d12-poker")["meek"]
	t.Logf("rated %v, with %+v", got.Rating, got.HouseMargin)
	for _, margin := range []*rating.Margin{got.Margin, got.HouseMargin} {
		// Their intervals may differ a little, since each draws on the whole field's spread of its kind.
		if margin.Games != 150 || margin.CI95[1] >= 0 || margin.Mean != got.Margin.Mean {
			t.Errorf("got %+v with %+v and %+v", got, got.Margin, got.HouseMargin)
		}
	}
}

func TestTheBoardIsSureOfTheOrderOfThreeThatOnlyQueueTogether(t *testing.T) {
	t.Parallel()
	c := newClub(t, memory.New())
	agents := []entrant{c.enter("best", c.like("caller")), c.enter("x", folding), c.enter("y", folding)}
	for game := range 300 {
		table := slices.Clone(agents)
		if game%7 == 0 { // It loses one game in seven.
			table[0].choose, table[1+game%2].choose = folding, c.like("caller")
		}
		c.queueTogether("lucky-hand", table...)
	}
	board := c.ratings("lucky-hand")
	best := board["best"]
	if !best.Provisional || best.Rank != 1 || best.CI95[0] > board["x"].CI95[1] || *best.AheadOfNext < 0.999 {
		t.Errorf("the best is ahead with the chance %v in %+v", *best.AheadOfNext, board)
	}
}
