package web

import (
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parlor/parlor/engine"
)

// recordSubject is a session as a spectator sees it, and the words for it.
type recordSubject struct {
	*engine.View
	game engine.Game
}

func (s recordSubject) Info() engine.Info { return s.game.Info() }
func (s recordSubject) Title() string     { return recordTitle(s.game, s.View) }
func (s recordSubject) Scoring() string   { return scoring(s.game, s.View) }

// recordTitle quotes the session's own title, which anyone may choose.
func recordTitle(game engine.Game, view *engine.View) string {
	if view.Title == "" {
		return sessionTitle(game, view)
	}
	return sessionTitle(game, view) + " · " + strconv.Quote(view.Title)
}

func (s recordSubject) PromisesReview() bool { return promisesReview(s.game, s.View) }

func (s recordSubject) WhyLast() string { return whyLast(s.View) }

// whyLast explains why a seat that left ranks last. The words follow its name.
func whyLast(view *engine.View) string {
	if view.Tournament != "" {
		return "did not come in time, or missed three turns in a row. In a tournament such a seat ranks after all who stayed, whatever its score."
	}
	return "missed three turns in a row. In a rated game such a seat ranks after all who stayed, whatever its score."
}

// NamesPlayers reports whether the heading has room for the players' names.
func (s recordSubject) NamesPlayers() bool {
	const mostLetters = 84
	letters := 0
	for _, seat := range s.Seats {
		letters += utf8.RuneCountInString(seat.Name + seat.Reserved)
	}
	return !isCrowd(len(s.Seats)) && letters <= mostLetters
}

// Verdict is nil unless the game is finished.
func (s recordSubject) Verdict() []phrase {
	if s.Status != engine.Finished {
		return nil
	}
	return verdict(s.Seats)
}

func (s recordSubject) HasWinner() bool { return len(winnersOf(s.Seats)) > 0 }

// MayChange is false once nobody can move or talk.
func (s recordSubject) MayChange() bool {
	canTalk := s.Talk != engine.TalkNone && slices.ContainsFunc(s.Seats, func(seat engine.Seat) bool { return seat.Bot == "" && !seat.Open })
	return s.EndedAt == nil || (canTalk && time.Since(s.EndedAt.Time) < engine.ChatAfterEnd)
}

// InWords is empty if the table has no picture, and so shows these words itself.
func (s recordSubject) InWords() string {
	if engine.Draw(s.game, s.View) == nil {
		return ""
	}
	return s.game.Describe(s.View)
}

// Dateline leaves out a status that the page's badge gives.
func (s recordSubject) Dateline() string {
	if s.Status == engine.Finished {
		return dateline(s.View)
	}
	return dateOf(s.CreatedAt.Time) + " · " + counted(s.Moves, "move")
}
