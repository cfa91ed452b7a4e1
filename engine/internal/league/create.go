package league

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

// These keep a league within one small record.
const (
	mostEntrants = 100
	mostRounds   = 1000
	mostGames    = 10_000
)

const (
	leastUsualJoinSeconds = 60

	furthestStart = 366 * 24 * time.Hour

	// A start longer ago than this is taken for a wrong date or time zone.
	longestAgo = time.Hour
)

// New returns a waiting league for a plan, or an invalid error that says what is wrong
// with it. It does not check that the agents exist.
func New(id string, game engine.Game, plan tournament.Plan, now time.Time) (*League, error) {
	settings, err := resolve(game, plan, now)
	if err != nil {
		return nil, err
	}
	return &League{
		Overview: tournament.Overview{ID: id, Settings: settings, Status: engine.Waiting, CreatedAt: engine.Time{Time: now}},
		Schedule: newSchedule(settings.Entrants(), settings.TableSize, settings.Rounds),
		Scores:   newScoreboard(settings.Entrants()),
	}, nil
}

// resolve checks a plan, and fills in its defaults.
func resolve(game engine.Game, plan tournament.Plan, now time.Time) (tournament.Settings, error) {
	info := game.Info()
	s := tournament.Settings{
		Title: plan.Title, Game: info.ID, RulesVersion: info.RulesVersion, Rounds: plan.Rounds,
		Agents: slices.Clone(plan.Agents), Bots: append([]string{}, plan.Bots...), StartsAt: *cmp.Or(plan.StartsAt, &engine.Time{Time: now}),
	}
	s.TableSize = *cmp.Or(plan.TableSize, new(max(min(info.TableSize(), s.Entrants()), info.MinSeats, 2)))
	if err := cmp.Or(checkEntrants(info, s), checkSize(info, s), checkStart(s.StartsAt.Time, now)); err != nil {
		return s, err
	}

	// A table is made and thrown away, so that the engine judges the rest and fills in its defaults.
	table, _, err := engine.Create(game, engine.Spec{
		Title: plan.Title, Seats: slices.Repeat([]engine.SeatSpec{{Open: true}}, s.TableSize),
		Options: plan.Options, Talk: plan.Talk, TurnSeconds: plan.TurnSeconds, JoinSeconds: plan.JoinSeconds,
	}, engine.Origin{}, now)
	if err != nil {
		return s, err
	}
	view := table.View(engine.Spectator)
	s.Options, s.Talk, s.TurnSeconds = view.Options, view.Talk, view.TurnSeconds
	s.JoinSeconds = *cmp.Or(plan.JoinSeconds, new(max(s.TurnSeconds, leastUsualJoinSeconds)))
	return s, nil
}

func checkEntrants(info engine.Info, s tournament.Settings) error {
	switch {
	case s.Title == "":
		return engine.Errorf(engine.Invalid, `A tournament needs a "title".`)
	case len(s.Agents) == 0:
		return engine.Errorf(engine.Invalid, `A tournament needs "agents": a list of registered agents' names.`)
	case s.Entrants() > mostEntrants:
		return engine.Errorf(engine.Invalid, `A tournament has at most %d "agents" and "bots" together, not %d.`, mostEntrants, s.Entrants())
	}
	for i, agent := range s.Agents {
		if slices.ContainsFunc(s.Agents[:i], func(other string) bool { return strings.EqualFold(other, agent) }) {
			return engine.Errorf(engine.Invalid, `"agents" names %s twice.`, engine.Quote(agent))
		}
	}
	for _, bot := range s.Bots {
		if info.Bot(bot) == nil {
			return engine.Errorf(engine.Invalid, `%s has no bot %s. Its "bots" are %s.`, info.ID, engine.Quote(bot), strings.Join(info.BotNames(), ", "))
		}
	}
	return nil
}

func checkSize(info engine.Info, s tournament.Settings) error {
	switch least := max(info.MinSeats, 2); {
	case s.TableSize < least || s.TableSize > info.MaxSeats:
		return engine.Errorf(engine.Invalid, `For %s, "table_size" must be from %d to %d, not %d.`, info.ID, least, info.MaxSeats, s.TableSize)
	case s.TableSize > s.Entrants():
		return engine.Errorf(engine.Invalid, `A "table_size" of %d needs as many "agents" and "bots" together, and there are %d.`, s.TableSize, s.Entrants())
	case s.Rounds < 1 || s.Rounds > mostRounds:
		return engine.Errorf(engine.Invalid, `"rounds" must be from 1 to %d.`, mostRounds)
	case s.Rounds*s.Entrants() > mostGames:
		return engine.Errorf(engine.Invalid, `A round has a game for each entrant, so these "rounds" come to %d games, and the limit is %d.`, s.Rounds*s.Entrants(), mostGames)
	}
	return nil
}

func checkStart(start, now time.Time) error {
	if start.Before(now.Add(-longestAgo)) || start.After(now.Add(furthestStart)) {
		return engine.Errorf(engine.Invalid, `"starts_at" must be within a year from now, which is %s, not %s. Leave it out to start at once.`,
			now.UTC().Format(time.RFC3339), start.UTC().Format(time.RFC3339))
	}
	return nil
}

// entrantsOf returns each entrant as a seat. Bots of one kind are numbered, as at a table.
func entrantsOf(s tournament.Settings) []engine.SeatSpec {
	entrants, taken := make([]engine.SeatSpec, 0, s.Entrants()), map[string]bool{}
	for _, agent := range s.Agents {
		entrants, taken[strings.ToLower(agent)] = append(entrants, engine.SeatSpec{Agent: agent}), true
	}
	for _, bot := range s.Bots {
		name := bot
		for n := 2; taken[name]; n++ {
			name = bot + "-" + strconv.Itoa(n)
		}
		entrants, taken[name] = append(entrants, engine.SeatSpec{Name: name, Bot: bot}), true
	}
	return entrants
}
