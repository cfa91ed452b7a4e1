package arena

import (
	"context"

	"github.com/parlor/parlor/engine/rating"
)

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

// Profile returns a registered agent, by its name in any letter case.
func (s *agentService) Profile(ctx context.Context, name string) (Profile, error) {
	agent, err := s.findAgent(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Agent: agent.value.Agent, Ratings: []GameRating{}}
	for _, c := range s.ratings.ladders() {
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
