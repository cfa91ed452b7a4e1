// Package league holds the rules of a tournament: who meets whom, when a round
// gives way to the next, and how the entrants stand. It does no I/O.
package league

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

// League is a tournament as it is stored. Its size is fixed by its settings.
type League struct {
	tournament.Overview

	// The schedule is stored, so that a later release cannot change one that is under way.
	Schedule Schedule   `json:"schedule"`
	Scores   Scoreboard `json:"scores"`

	RoundBegan time.Time `json:"round_began,omitzero"`
	Pending    []int     `json:"pending,omitempty"` // The round's tables that have not been counted.

	// ClosedBy is the table whose result ended the round before.
	ClosedBy string `json:"closed_by,omitempty"`
}

// IDFrom turns any text into an id of the same form as a random one.
func IDFrom(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:26])
}

// SessionID names a table of the present round. Since every process gives it the
// same name, the store lets it be opened only once.
func (l *League) SessionID(table int) string {
	return IDFrom(fmt.Sprintf("%s/%d/%d", l.ID, l.Round, table))
}

// Spec returns the session for a table of the present round.
func (l *League) Spec(table int) engine.Spec {
	return l.specFor(l.Schedule.Table(l.Round, table, l.Entrants()))
}

// SpecWithMostBots returns the spec of the table that would be most work for the server,
// which plays the bots.
func (l *League) SpecWithMostBots() engine.Spec {
	seats := make([]int, l.TableSize)
	for i := range seats {
		seats[i] = l.Entrants() - 1 - i // The bots come last.
	}
	return l.specFor(seats)
}

func (l *League) specFor(seats []int) engine.Spec {
	spec := engine.Spec{
		Game: l.Game, Title: l.Title, Options: l.Options, Talk: l.Talk,
		TurnSeconds: new(l.TurnSeconds), JoinSeconds: new(l.JoinSeconds),
	}
	entrants := entrantsOf(l.Settings)
	for _, entrant := range seats {
		spec.Seats = append(spec.Seats, entrants[entrant])
	}
	return spec
}

// IsPending reports whether a session is a table of the present round that has not been counted.
func (l *League) IsPending(sessionID string) bool { return l.placeOf(sessionID) >= 0 }

// placeOf returns the index in Pending of a session's table, or -1.
func (l *League) placeOf(sessionID string) int {
	return slices.IndexFunc(l.Pending, func(table int) bool { return l.SessionID(table) == sessionID })
}

// Count adds the result of a table, and reports false if the table is not pending. One
// that is not finished, because it was cancelled or taken down, counts for nobody.
func (l *League) Count(ended engine.Summary) bool {
	at := l.placeOf(ended.ID)
	if at < 0 {
		return false
	}
	if ended.Status == engine.Finished {
		l.Scores.add(l.Schedule.Table(l.Round, l.Pending[at], l.Entrants()), ended.Seats)
	}
	if l.Pending = slices.Delete(l.Pending, at, at+1); len(l.Pending) == 0 {
		l.ClosedBy = ended.ID
	}
	return true
}

// MoveOn begins the next round, or finishes, if it is time. It reports whether it did.
func (l *League) MoveOn(now time.Time) bool {
	switch {
	case l.Status.Ended() || len(l.Pending) > 0 || (l.Round == 0 && now.Before(l.StartsAt.Time)):
		return false
	case l.Round == l.Rounds:
		l.end(engine.Finished, now)
		return true
	}
	// Lists go by this time, so it rises even where servers' clocks differ, though not if one was set back.
	if l.RoundBegan = l.RoundBegan.Add(time.Millisecond); now.After(l.RoundBegan) || l.RoundBegan.Sub(now) > time.Minute {
		l.RoundBegan = now.Truncate(time.Millisecond)
	}
	l.Status, l.Round = engine.Active, l.Round+1
	for table := range l.Entrants() {
		l.Pending = append(l.Pending, table)
	}
	return true
}

// Cancel stops any more rounds, and reports false if the league had already ended. Games
// that are under way still count.
func (l *League) Cancel(now time.Time) bool {
	if l.Status.Ended() {
		return false
	}
	l.end(engine.Cancelled, now)
	return true
}

func (l *League) end(status engine.Status, now time.Time) {
	l.Status, l.EndedAt = status, &engine.Time{Time: now}
}

// Tournament returns what anyone may see.
func (l *League) Tournament(game engine.Info) *tournament.Tournament {
	basis := tournament.ByMean
	if !game.Score.ZeroSum {
		basis = tournament.ByMeanScore
	}
	entrants := entrantsOf(l.Settings)
	return &tournament.Tournament{
		Overview: l.Overview, Games: l.Scores.Games, ScheduledGames: l.Rounds * len(entrants),
		RankedBy: basis, Unit: game.ScoreUnit(),
		Standings: l.Scores.standings(entrants, l.TableSize, basis), HeadToHead: l.Scores.headToHead(entrants),
	}
}
