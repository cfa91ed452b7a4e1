package engine

import (
	"cmp"
	"errors"
	"maps"
	"time"

	"github.com/parlor/parlor/engine/dice"
)

// Origin is what the host of a new session supplies.
type Origin struct {
	ID string

	// Seed is used unless the spec brings its own.
	Seed string

	// TokenHashes has the hash of each named seat's token, by seat.
	TokenHashes map[int]string

	// Rated sessions seat only registered agents and house bots.
	Rated bool

	// FillWith is the bot that takes the seats still open when the time to join
	// runs out. With none, or with nobody seated, the session is cancelled.
	FillWith string

	// Tournament and Round place a tournament's table. It starts when the time to
	// join runs out, whoever has come.
	Tournament string
	Round      int

	// CreatedAt, if set, is the session's date, on which rival openers agree. Its clocks still run from now.
	CreatedAt time.Time

	// Rolls fixes rolls in place of the spec's dice, unchecked, as tests need to.
	Rolls map[string]int
}

// Create opens a session, and starts it unless a seat is open. Bots that are
// first to act have moved when it returns.
func Create(game Game, spec Spec, origin Origin, now time.Time) (*Session, []RawStep, error) {
	info := game.Info()
	seats, seatsErr := resolveSeats(info, spec.Seats)
	options, optionsErr := resolveOptions(info, spec.Options)
	turnSeconds, turnErr := resolveSeconds("turn_seconds", spec.TurnSeconds, defaultTurnSeconds)
	joinSeconds, joinErr := resolveSeconds("join_seconds", spec.JoinSeconds, defaultJoinSeconds)
	talk, talkErr := resolveTalk(spec.Talk)
	if err := errors.Join(seatsErr, optionsErr, turnErr, joinErr, talkErr, checkSeed(spec.Seed), checkTitle(spec.Title)); err != nil {
		return nil, nil, Errorf(Invalid, "%s", err)
	}
	if err := checkDice(game, len(seats), options, spec.Dice); err != nil {
		return nil, nil, err
	}
	for i := range seats {
		seats[i].TokenHash = origin.TokenHashes[i+1]
	}

	createdAt := cmp.Or(origin.CreatedAt, now)
	if createdAt.After(now) { // The rival's clock is ahead.
		now = createdAt
	}
	session := &Session{game: game, data: snapshot{
		ID: origin.ID, Game: info.ID, RulesVersion: info.RulesVersion,
		Title: spec.Title, Tournament: origin.Tournament, Round: origin.Round,
		Options: options, TurnSeconds: turnSeconds, Talk: talk,
		Unlisted: spec.Listed != nil && !*spec.Listed,
		HideSeed: spec.RevealSeed != nil && !*spec.RevealSeed,
		Seeded:   spec.Seed != nil || len(spec.Dice) > 0,
		Seed:     origin.Seed,
		Rated:    origin.Rated, FillWith: origin.FillWith,
		Status: Waiting, Seats: seats,
		CreatedAt: millisOf(createdAt), DueAt: millisOf(now).plusSeconds(joinSeconds),
	}}
	if spec.Seed != nil {
		session.data.Seed = *spec.Seed
	}
	if len(origin.Rolls) > 0 {
		session.data.Fixed = maps.Clone(origin.Rolls)
	} else if len(spec.Dice) > 0 {
		session.data.Fixed = maps.Clone(spec.Dice)
	}

	session.commitment = dice.Commitment(session.data.Seed)

	d := session.draft(now)
	d.add(Step{Kind: KindCreated, Facts: mustJSON(map[string]string{"commitment": d.commitment})})
	d.startIfFull()
	return d.Session, d.steps, nil
}

func (d *draft) startIfFull() {
	if d.OpenSeats() == 0 {
		d.start()
		d.playForAbsent()
	}
}
