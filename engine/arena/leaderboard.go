package arena

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
)

// Leaderboard is the ratings of one version of one game, best first.
type Leaderboard struct {
	Game         string          `json:"game"`
	RulesVersion int             `json:"rules_version"`
	Anchor       string          `json:"anchor" doc:"The house bot whose rating is fixed at 1000."`
	Games        int             `json:"games" doc:"The rated games so far."`
	Ratings      []rating.Rating `json:"ratings"`
	Ranking
}

// Ranking says how a game's players are put in order.
type Ranking struct {
	RankedBy rating.Basis `json:"ranked_by" enum:"rating,mean_score" doc:"The field that decides rank: mean_score if all sides of the game can gain at once."`
	Unit     string       `json:"unit" doc:"What mean_score counts, such as chips."`
}

func rankingOf(info engine.Info) Ranking {
	if info.Score.ZeroSum {
		return Ranking{RankedBy: rating.ByRating, Unit: info.ScoreUnit()}
	}
	return Ranking{RankedBy: rating.ByMeanScore, Unit: info.ScoreUnit()}
}

// Profile is an agent with its ratings.
type Profile struct {
	Agent
	Ratings []GameRating `json:"ratings"`
}

// GameRating is a rating, and the game that it is for.
type GameRating struct {
	Game         string `json:"game"`
	RulesVersion int    `json:"rules_version"`
	rating.Rating
	Ranking
}

// board is a leaderboard as it was last fitted, so that reading it is one read.
type board struct {
	Games   int             `json:"games"`
	Ratings []rating.Rating `json:"ratings"`
	Barred  []string        `json:"barred,omitempty"`
}

// maxBoardSize keeps a board well within MaxCommitBytes.
const maxBoardSize = 1500

// Leaderboard returns a game's ratings. An empty id means the first game, and
// version 0 the newest rules.
func (a *Arena) Leaderboard(ctx context.Context, gameID string, rulesVersion int) (Leaderboard, error) {
	game, err := a.games.Find(cmp.Or(gameID, a.games.IDs()[0]))
	if err != nil {
		return Leaderboard{}, err
	}
	if id := game.Info().ID; rulesVersion != 0 {
		if game, err = a.games.Version(id, rulesVersion); err != nil {
			return Leaderboard{}, engine.Errorf(engine.Invalid, `%s has no "rules_version" %d.`, id, rulesVersion)
		}
	}
	c, ranking := contestOf(game), rankingOf(game.Info())
	stored, err := load[board](ctx, a, c.boardKey())
	shown := slices.DeleteFunc(append([]rating.Rating{}, stored.value.Ratings...), func(r rating.Rating) bool {
		return !r.Bot && slices.Contains(stored.value.Barred, r.Name)
	})
	return Leaderboard{
		Game: c.game, RulesVersion: c.rulesVersion, Anchor: houseBot(game.Info()), Games: stored.value.Games,
		Ratings: ranking.RankedBy.Rank(shown), Ranking: ranking,
	}, err
}

// Profile returns a registered agent, by its name in any letter case.
func (a *Arena) Profile(ctx context.Context, name string) (Profile, error) {
	agent, err := a.findAgent(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Agent: agent.value.Agent, Ratings: []GameRating{}}
	for _, game := range a.games {
		c := contestOf(game)
		board, err := a.Leaderboard(ctx, c.game, c.rulesVersion)
		if err != nil {
			return Profile{}, err
		}
		if i := slices.IndexFunc(board.Ratings, func(r rating.Rating) bool { return !r.Bot && r.Name == profile.Name }); i >= 0 {
			profile.Ratings = append(profile.Ratings, GameRating{c.game, c.rulesVersion, board.Ratings[i], board.Ranking})
		}
	}
	return profile, nil
}

// refit stores a board that counts at least this many games. If it catches part
// of a later one, that game's own refit replaces it.
func (a *Arena) refit(ctx context.Context, game engine.Game, games int) error {
	var ratings []rating.Rating
	return a.retry(ctx, func() error {
		stored, err := load[board](ctx, a, contestOf(game).boardKey())
		if err != nil || stored.value.Games >= games {
			return err
		}
		if ratings == nil {
			tallies, err := a.tallies(ctx, contestOf(game))
			if err != nil {
				return err
			}
			fit := rating.Fit
			if rankingOf(game.Info()).RankedBy == rating.ByMeanScore {
				fit = rating.FitMeans
			}
			ratings = mostPlayed(fit(tallies, rating.Player{Name: houseBot(game.Info()), Bot: true}))
		}
		return stored.replace(ctx, a, board{Games: games, Ratings: ratings, Barred: stored.value.Barred})
	})
}

func mostPlayed(ratings []rating.Rating) []rating.Rating {
	if len(ratings) > maxBoardSize {
		slices.SortStableFunc(ratings, func(a, b rating.Rating) int { return cmp.Compare(b.Games, a.Games) })
		ratings = ratings[:maxBoardSize]
		slices.SortStableFunc(ratings, func(a, b rating.Rating) int { return cmp.Compare(a.Rank, b.Rank) })
	}
	return ratings
}

// hideFromBoards leaves a barred agent's results in the others' ratings.
func (a *Arena) hideFromBoards(ctx context.Context, agent string) error {
	for _, game := range a.games {
		stored, err := load[board](ctx, a, contestOf(game).boardKey())
		if err == nil && !slices.Contains(stored.value.Barred, agent) {
			stored.value.Barred = append(stored.value.Barred, agent)
			err = stored.replace(ctx, a, stored.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
