package arena

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
)

// Leaderboard is the ratings of one version of one game: the settled, best first, and then the provisional.
type Leaderboard struct {
	Game         string          `json:"game"`
	RulesVersion int             `json:"rules_version"`
	Anchor       string          `json:"anchor" doc:"The house bot whose rating is fixed at 1000."`
	Games        int             `json:"games" doc:"The rated games so far."`
	Players      int             `json:"players" doc:"How many are rated. Only the first 1,500 are listed, but each has its rating on its profile."`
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
	info := game.Info()
	stored, err := contest{a, info}.loadBoard(ctx)
	return Leaderboard{
		Game: info.ID, RulesVersion: info.RulesVersion, Anchor: houseBot(info), Games: stored.value.Games,
		Players: stored.value.Players, Ratings: stored.value.Rows.Ratings(), Ranking: rankingOf(info),
	}, err
}

// Profile returns a registered agent, by its name in any letter case.
func (a *Arena) Profile(ctx context.Context, name string) (Profile, error) {
	agent, err := a.findAgent(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Agent: agent.value.Agent, Ratings: []GameRating{}}
	for _, c := range a.contests() {
		own, err := c.ratingOf(ctx, profile.Name)
		if err != nil {
			return Profile{}, err
		}
		if own != nil {
			profile.Ratings = append(profile.Ratings, GameRating{c.info.ID, c.info.RulesVersion, *own, rankingOf(c.info)})
		}
	}
	return profile, nil
}
