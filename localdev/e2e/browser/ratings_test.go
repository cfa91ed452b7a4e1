package browser

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

// league plays the queue's games on a clock of its own, so that bots fill a table at once.
type league struct {
	*arena.Arena
	t    *testing.T
	now  time.Time
	keys map[string]string
}

var longName = strings.Repeat("W", 40)

// styles names the house bot that each agent plays like.
var styles = map[string]string{"Nova": "odds", "Silas": "caller", "Vera": "random", longName: "caller"}

func (l *league) play(game string, names ...string) {
	l.playOut(l.queue(game, names...), l.keys, func(name string) string { return styles[name] })
	must(l.Sweep(l.t.Context(), 0))
}

// queue returns the agents' table, once it is time for bots to fill it.
func (l *league) queue(game string, names ...string) (id string) {
	for _, name := range names {
		id = must(l.Queue(l.t.Context(), l.keys[name], game, "")).ID
	}
	l.now = l.now.Add(21 * time.Second)
	return id
}

// playOut makes each player's moves as its house bot would.
func (l *league) playOut(id string, bearers map[string]string, botOf func(name string) string) {
	ctx, rng := l.t.Context(), rand.New(rand.NewPCG(1, 2))
	for view := must(l.View(ctx, id, "", arena.Wait{})); !view.Status.Ended(); {
		name := view.Seats[view.ToAct[0]-1].Name
		action := l.Games().Newest(view.Game).Info().Bot(botOf(name))(must(l.View(ctx, id, bearers[name], arena.Wait{})), rng)
		view = must(l.Act(ctx, id, bearers[name], engine.Move{Action: action}, arena.Wait{}))
	}
}

// browseLeague has no ratings at D12 Poker.
func browseLeague(t *testing.T) (*browser, *league) {
	store := memory.New()
	l := &league{t: t, now: time.Now().Add(-time.Hour), keys: map[string]string{}}
	l.Arena = arena.New(arena.Config{Store: store, Games: games.All(), Now: func() time.Time { return l.now }})
	for name := range styles {
		l.keys[name] = must(l.Register(t.Context(), "", name, nil))
	}
	for range 20 {
		l.play("lucky-hand", "Nova")
		l.play("lucky-hand", "Nova", "Silas")
		l.play("lucky-hand", "Vera", "Nova")
	}
	l.play("lucky-hand", longName)
	return newBrowserOn(t, server.Config{Store: store}), l
}

// drawnRatings reads each bar's ends and dot off the screen, by the axis's labels.
const drawnRatings = `(() => {
	const middle = e => { const box = e.getBoundingClientRect(); return box.left + box.width / 2; };
	const labels = [...document.querySelectorAll(".ratings text")], [first, last] = [labels[0], labels.at(-1)];
	const value = x => +first.textContent + (last.textContent - first.textContent) * (x - middle(first)) / (middle(last) - middle(first));
	return [...document.querySelectorAll(".ratings .bar")].map(bar => {
		const {left} = bar.ownerSVGElement.getBoundingClientRect();
		return [left + bar.x1.baseVal.value, middle(bar.nextElementSibling), left + bar.x2.baseVal.value].map(value);
	});
})()`

// wantFigures compares all the numbers that some cells show.
func wantFigures(b *browser, cells string, want []float64, within float64) {
	b.t.Helper()
	got := eval[[]float64](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].flatMap(e => e.textContent.replaceAll("−", "-").match(/-?[\d.]+/g) ?? []).map(Number)`, cells))
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= within }) {
		b.t.Errorf("%s show %v, want %v", cells, got, want)
	}
}

func TestTheLeaderboardShowsEachRatingAndDrawsItOnOneScale(t *testing.T) {
	t.Parallel()
	b, l := browseLeague(t)
	b.withoutJavaScript()
	b.visit("/")
	b.follow(`.site-header a[href$="/leaderboard"]`)
	b.see(".lede", "61 rated games")
	ratings := must(l.Leaderboard(t.Context(), "", 0)).Ratings
	var rows []string
	var chances, margins []float64
	for _, r := range ratings {
		mark, interval := "agent", fmt.Sprintf("%.0f to %.0f", r.CI95[0], r.CI95[1])
		if r.Bot {
			mark, interval = "bot anchor", "fixed"
		} else if r.Provisional {
			mark += " provisional"
		}
		played := strings.Replace(fmt.Sprintf(" %d games", r.Games), " 1 games", " 1 game", 1)
		rows = append(rows, fmt.Sprint(r.Rank), r.Name+" "+mark, fmt.Sprintf("%.0f %s", r.Rating, interval), played[1:], fmt.Sprintf("mean score %.1f", r.MeanScore))
		if r.AheadOfNext != nil {
			chances = append(chances, 100**r.AheadOfNext)
		}
		for _, m := range []*rating.Margin{r.Margin, r.HouseMargin} {
			if m != nil {
				margins = append(margins, m.Mean, m.CI95[0], m.CI95[1])
			}
		}
	}
	if len(ratings) != len(styles)+1 {
		t.Fatalf("the ratings are %q, want each agent and the anchor", rows)
	}
	b.wantAll(".ratings tbody :is(.place, .player, .points, .played, .mean)", "textContent", rows...)
	wantFigures(b, ".ratings tbody .ahead", chances, 1)
	wantFigures(b, ".ratings tbody .margin", margins, 0.5)
	b.wantAll(".ratings .divider ~ tr:not(.provisional), .ratings .provisional:has(~ .divider)", "textContent")
	b.see(".ratings tr:not(.provisional) + .divider", "these come last")
	for _, resize := range []func(){b.phone, b.desktop} {
		resize()
		drawn := eval[[][]float64](b, drawnRatings)
		for i, r := range ratings {
			if !slices.EqualFunc(drawn[i], []float64{r.CI95[0], r.Rating, r.CI95[1]}, func(a, b float64) bool { return math.Abs(a-b) < 12 }) {
				t.Errorf("%+v is drawn at %.0f", r, drawn[i])
			}
		}
	}
	b.lookEverywhere("leaderboard")

	b.follow(`.tabs a[href$="d12-poker"]`)
	b.see(".no-ratings", "Nobody is rated at D12 Poker yet")
	b.see(".board-notes", "odds is fixed at 1000")
	b.lookEverywhere("leaderboard-empty")
}

func TestAnAgentsPageLeadsFromItsRatingsToItsRatedGames(t *testing.T) {
	t.Parallel()
	b, l := browseLeague(t)
	l.play("d12-poker", "Nova")
	b.visit("/leaderboard")
	b.follow(`.ratings a[href$="/agents/Nova"]`)
	b.wantAll("#ratings tbody .played", "textContent", "60 games", "1 game")
	b.wantAll("#ratings tbody a", "search", "?game=lucky-hand", "?game=d12-poker")
	b.see("#ratings tbody .margin:last-child", "against the house")
	b.lookEverywhere("agent-rated")

	b.follow(".game-link")
	b.see("#rated", "D12 Poker leaderboard")
	b.wantAll("#check code", "textContent", "parlor verify "+eval[string](b, "location.href"))
	b.lookEverywhere("record-rated")

	b.register("Newcomer")
	b.visit("/agents/Newcomer")
	b.see("#ratings", "Not rated yet")
	b.lookEverywhere("agent-unrated")
}

func TestALiveRecordGainsItsCommandAsTheGameEnds(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.startMatch(waitingSpec(seatsNamed("Ada", "Bo")...))
	b.visit(m.path())
	b.see("#check", "once it ends")
	m.finish()
	b.see("#check", "parlor verify "+b.url+m.path())
}
