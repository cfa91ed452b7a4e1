package werewolf

import (
	"fmt"

	"github.com/parlor/parlor/engine"
)

func (game) Draw(engineView *engine.View) *engine.Scene {
	v, err := engine.StateAs[view](engineView)
	if err != nil {
		return nil
	}
	scene := &engine.Scene{
		Chapter: v.Day, ChapterName: "day", Title: fmt.Sprintf("Day %d of %d", v.Day, engineView.Options["days"]),
		Phase: v.phaseTitle(engineView.Options["talk_rounds"]), Settled: v.Phase == over || v.hasVoted(),
	}
	for _, p := range v.Players {
		known := v.roleOf(p.Seat)
		scene.Places = append(scene.Places, engine.Place{
			Role:   &engine.Role{Name: string(known), Public: p.Status != alive || v.Phase == over},
			Status: fateWords[p.Status], Idle: p.Status != alive,
		})
	}
	for _, seen := range v.Sights {
		if v.roleOf(seen.Player) == "" {
			scene.Places[seen.Player-1].Caption = seen.finding()
		}
	}
	if v.Phase == voting && v.hasVoted() {
		for _, cast := range v.LastVote.Votes {
			if scene.Places[cast.Seat-1].Caption = "abstained"; cast.Player != nil {
				scene.Places[cast.Seat-1].Caption = fmt.Sprintf("voted for seat %d", *cast.Player)
			}
		}
	}
	return scene
}

// hasVoted reports whether today's vote has been counted.
func (v *view) hasVoted() bool { return v.LastVote != nil && v.LastVote.Day == v.Day }

func (v *view) phaseTitle(talkRounds int) string {
	switch {
	case v.Winner != nil:
		return victoryWords[*v.Winner]
	case v.hasVoted():
		return "The votes are in"
	case v.Phase == voting:
		return "The vote"
	case v.Phase == talk:
		return fmt.Sprintf("Talk, round %d of %d", v.TalkRound, talkRounds)
	case v.LastNight != nil && v.LastNight.Day == v.Day:
		return "Dawn"
	}
	return "Night"
}
