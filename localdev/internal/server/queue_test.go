package server_test

import (
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/infra/standin"
)

// lobby has two agents, and a clock of its own, so that bots fill a table at once.
type lobby struct {
	*arena.Arena
	now  time.Time
	keys []string
}

func newLobby(t *testing.T, store arena.Store, catalog engine.Catalog) *lobby {
	l := &lobby{now: time.Now()}
	l.Arena = arena.New(arena.Config{Store: store, Games: catalog, Now: func() time.Time { return l.now }, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	for i := range 2 {
		l.keys = append(l.keys, must(l.Register(t.Context(), "", agentName(i), nil)))
	}
	return l
}

// playRated has both agents queue, and play as caller does.
func (l *lobby) playRated(t *testing.T, info engine.Info) (view *engine.View) {
	ctx, rng := t.Context(), rand.New(rand.NewPCG(1, 2))
	for _, key := range l.keys {
		view = must(l.Queue(ctx, key, info.ID, ""))
	}
	l.now = l.now.Add(21 * time.Second)
	for view = must(l.View(ctx, view.ID, "", arena.Wait{})); !view.Status.Ended(); {
		key := l.keys[view.ToAct[0]-1]
		action := info.Bot("caller")(must(l.View(ctx, view.ID, key, arena.Wait{})), rng)
		view = must(l.Act(ctx, view.ID, key, engine.Move{Action: action}, arena.Wait{}))
	}
	must(l.Sweep(ctx, -time.Hour))
	return view
}

func TestTheQueueFillsPlaysAndRatesEachGameAtItsOwnSize(t *testing.T) {
	t.Parallel()
	onDisk := must(sqlite.Open(filepath.Join(t.TempDir(), "parlor.db")))
	defer onDisk.Close()
	for name, store := range map[string]arena.Store{"SQLite": onDisk, "DynamoDB": dynamodb.New(standin.Config(startDynamoDB(t).URL), "parlor")} {
		l := newLobby(t, store, games.All())
		for _, id := range l.Games().IDs() {
			t.Run(name+"/"+id, func(t *testing.T) {
				info := l.Games().Newest(id).Info()
				seats, board := l.playRated(t, info).Seats, must(l.Leaderboard(t.Context(), id, 0))
				if len(seats) != info.TableSize() || board.Games != 1 || board.Unit != info.ScoreUnit() {
					t.Fatalf("%d seats gave %+v", len(seats), board)
				}
				var results []rating.Result
				for i, seat := range seats {
					player := rating.Player{Name: board.Anchor, Bot: true}
					if i < len(l.keys) {
						player = rating.Player{Name: agentName(i)}
					}
					if (seat.Team != "") != info.Score.Teams {
						t.Errorf("seat %d has the team %q", seat.Seat, seat.Team)
					}
					results = append(results, rating.Result{Player: player, Score: *seat.Score, Team: seat.Team})
				}
				if want := rating.Fit(rating.Tallies(results), rating.Player{Name: info.Regular, Bot: true}); !reflect.DeepEqual(board.Ratings, want) {
					t.Errorf("the ratings are %+v, want %+v", board.Ratings, want)
				}
			})
		}
	}
}

// allCanGain is a game whose scores are not declared to have a fixed total.
type allCanGain struct{ engine.Game }

func (g allCanGain) Info() engine.Info {
	info := g.Game.Info()
	info.ID, info.Score = "orchard", engine.ScoreKind{Unit: "apples"}
	return info
}

func TestWhereAllCanGainTheBoardAndItsPagesRankByMeanScore(t *testing.T) {
	relative := games.All()[0]
	l := newLobby(t, memory.New(), engine.Catalog{relative, allCanGain{relative}})
	l.playRated(t, relative.Info())
	for range 5 {
		l.playRated(t, allCanGain{relative}.Info())
	}
	board := must(l.Leaderboard(t.Context(), "orchard", 0))
	if board.Ranking != (arena.Ranking{RankedBy: rating.ByMeanScore, Unit: "apples"}) || len(board.Ratings) != 3 {
		t.Fatalf("the board is %+v", board)
	}
	for i, r := range board.Ratings {
		if r.MeanScoreCI95[0] >= r.MeanScore || r.MeanScoreCI95[1] <= r.MeanScore || (i > 0 && r.MeanScore > board.Ratings[i-1].MeanScore) {
			t.Errorf("place %d is %+v", i+1, r)
		}
	}
	for path, words := range map[string][]string{
		"/leaderboard":              {"Ranked by rating; scores are in chips.", ">Rating<", "fixed at 1000"},
		"/leaderboard?game=orchard": {"Ranked by mean score, in apples a game.", ">Mean apples<", "all sides can gain"},
		"/agents/" + agentName(0):   {">Rating<", ">Mean apples<"},
	} {
		reply := httptest.NewRecorder()
		web.New(l.Arena, slog.New(slog.DiscardHandler)).Serve(reply, httptest.NewRequest(http.MethodGet, path, nil))
		page := reply.Body.String()
		for _, want := range words {
			if !strings.Contains(page, want) || strings.Contains(page, "NaN") {
				t.Errorf("%s lacks %q, or has NaN:\n%s", path, want, page)
			}
		}
	}
}
