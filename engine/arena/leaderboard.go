package arena

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
)

// ratingService counts finished games, and keeps a leaderboard for each game.
type ratingService struct {
	*backend
}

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

// Leaderboard returns a game's ratings. An empty id means the first game, and
// version 0 the newest rules.
func (s *ratingService) Leaderboard(ctx context.Context, gameID string, rulesVersion int) (Leaderboard, error) {
	game, err := s.games.Find(cmp.Or(gameID, s.games.IDs()[0]))
	if err != nil {
		return Leaderboard{}, err
	}
	if id := game.Info().ID; rulesVersion != 0 {
		if game, err = s.games.Version(id, rulesVersion); err != nil {
			return Leaderboard{}, engine.Errorf(engine.Invalid, `%s has no "rules_version" %d.`, id, rulesVersion)
		}
	}
	info := game.Info()
	stored, err := ladder{s.backend, info}.loadBoard(ctx)
	return Leaderboard{
		Game: info.ID, RulesVersion: info.RulesVersion, Anchor: info.RegularBot(), Games: stored.value.Games,
		Players: stored.value.Players, Ratings: stored.value.Rows.Ratings(), Ranking: rankingOf(info),
	}, err
}
