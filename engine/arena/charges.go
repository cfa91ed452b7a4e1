package arena

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

const (
	// freeSteps is the length of game that any table may have. Only the rest count towards limits.Steps.
	freeSteps = 300

	// openingTime is how long a table may be missing after it was charged for.
	openingTime = 10 * time.Second

	// longestHold outlasts any wait, so a hold this old was left by a process that died.
	longestHold = 40 * time.Second
)

// payer is a caller, with the limits that apply to it. The operator has none.
type payer struct {
	arena   *Arena
	limiter *limits.Limiter
	agent   string // "" for the request's address.
}

func (a *Arena) payer(who caller) payer {
	if who.operator {
		return payer{arena: a}
	}
	return payer{a, a.limiter, who.agent}
}

// fault makes a failure to count refuse the request, since a flood can cause one.
func (p payer) fault(ctx context.Context, err error) error {
	if _, isRefusal := errors.AsType[*engine.Error](err); err == nil || isRefusal {
		return err
	}
	return p.arena.unavailable(ctx, err)
}

func (p payer) check(ctx context.Context, claims ...limits.Claim) error {
	return p.fault(ctx, p.limiter.Check(ctx, p.agent, claims...))
}

func (p payer) take(ctx context.Context, claims ...limits.Claim) (release func(), _ error) {
	release, err := p.limiter.Take(ctx, p.agent, claims...)
	return release, p.fault(ctx, err)
}

func (p payer) charge(ctx context.Context, claims ...limits.Claim) error {
	_, err := p.take(ctx, claims...)
	return err
}

// chargeTable charges for a session that is about to be stored.
func (p payer) chargeTable(ctx context.Context, game engine.Game, spec engine.Spec, session *engine.Session) (err error) {
	if p.limiter == nil {
		return nil
	}
	claims, steps := []limits.Claim{{Limit: limits.Creates}}, session.Seq()
	if !session.Status().Ended() {
		claims = append(claims, p.whileListed(limits.Tables, session.ID(), ""))
		for _, agent := range session.Agents() {
			claims = append(claims, p.whileListed(limits.Invitations, session.ID(), agent))
		}
		if steps, err = p.rehearse(ctx, game, spec, limits.Steps); err != nil {
			return err
		}
	}
	if steps > freeSteps {
		claims = append(claims, limits.Claim{Limit: limits.Steps, Cost: steps - freeSteps})
	}
	return p.charge(ctx, claims...)
}

// whileListed holds a table until it ends or, if one is named, until that agent has joined.
func (p payer) whileListed(limit limits.Name, id, invited string) limits.Claim {
	return limits.Claim{Limit: limit, ID: id, Toward: invited, IsHeld: func(ctx context.Context, id string, age time.Duration) (bool, error) {
		ctx, cancel := reading(ctx)
		defer cancel()
		listing, err := p.arena.store.Listing(ctx, id)
		if errors.Is(err, ErrNotFound) {
			return age < openingTime, nil
		}
		if err != nil || engine.Status(listing.Status).Ended() || invited == "" {
			return !engine.Status(listing.Status).Ended(), err
		}
		summary, err := engine.DecodeSummary(listing.Summary)
		return summary.Invites(invited), err
	}}
}

// longestRehearsal bounds the work of weighing a table, which stores nothing.
const longestRehearsal = 50_000

// rehearse plays a table in memory, on other dice and with every player away, and
// returns its steps. That is the work that it can cause with no further request, and it must be
// charged ahead, since it may be done in another's move. Limit is the one that a long game counts towards.
func (p payer) rehearse(ctx context.Context, game engine.Game, spec engine.Spec, limit limits.Name) (int, error) {
	if p.limiter.Settings().Most(limit) == 0 {
		return 0, nil
	}
	spec.Seats = slices.Clone(spec.Seats)
	for i, seat := range spec.Seats {
		spec.Seats[i] = engine.SeatSpec{Name: strconv.Itoa(i + 1), Bot: seat.Bot}
	}
	session, _, err := engine.Create(game, spec, engine.Origin{Seed: newSeed()}, p.arena.now())
	if err != nil {
		return 0, err
	}
	playTo := func(most int) {
		for !session.Status().Ended() && session.Seq() <= most && ctx.Err() == nil {
			session, _ = session.Expire(engine.Spectator, session.Deadline())
		}
	}
	if playTo(freeSteps); !session.Status().Ended() {
		if err := p.check(ctx, limits.Claim{Limit: limit}); err != nil { // A refusal should be cheap.
			return 0, err
		}
		playTo(longestRehearsal)
	}
	return session.Seq(), p.fault(ctx, ctx.Err())
}

// chargeTournament charges for so many tables like this one. A long game weighs as several.
func (a *Arena) chargeTournament(ctx context.Context, bearer string, table engine.Spec, tables int) error {
	who, err := a.identify(ctx, bearer)
	p := a.payer(who)
	if err != nil || p.limiter == nil {
		return err
	}
	game, err := a.games.Find(table.Game)
	if err != nil {
		return err
	}
	steps, err := p.rehearse(ctx, game, table, limits.TournamentTables)
	if err != nil {
		return err
	}
	weight := max(tables, tables*steps/freeSteps)
	if most := p.limiter.Settings().Most(limits.TournamentTables); most > 0 && weight > most {
		return engine.Errorf(engine.Invalid, `This tournament weighs as much as %d short games, and the limit %q is %d. Ask for fewer rounds, or shorter games.`,
			weight, limits.TournamentTables, most)
	}
	return p.charge(ctx, limits.Claim{Limit: limits.Tournaments}, limits.Claim{Limit: limits.TournamentTables, Cost: weight})
}

// ChargeReview is for a caller that grades a game itself, on behalf of the request's address.
func (a *Arena) ChargeReview(ctx context.Context, view *engine.View) error {
	return a.payer(caller{}).chargeReview(ctx, view)
}

func (p payer) chargeReview(ctx context.Context, view *engine.View) error {
	return p.charge(ctx, limits.Claim{Limit: limits.Reviews, Cost: view.Seq})
}

// payer returns who pays for a visit. A seat's token is no caller, since anyone can have many.
func (v *visit) payer(ctx context.Context) (payer, error) {
	switch {
	case v.limiter == nil || v.session.SeatOfToken(hash(v.bearer)) != engine.Spectator:
		return v.Arena.payer(caller{}), nil
	case v.seat != engine.Spectator:
		return v.Arena.payer(caller{agent: v.session.Summary().Seats[v.seat-1].Name}), nil
	}
	who, err := v.identify(ctx, v.bearer)
	return v.Arena.payer(who), err
}

// countWait counts a held wait until release.
func (v *visit) countWait(ctx context.Context) (release func(), _ error) {
	p, err := v.payer(ctx)
	if err != nil {
		return nil, err
	}
	return p.take(ctx, limits.Claim{Limit: limits.Waits, IsHeld: func(_ context.Context, _ string, age time.Duration) (bool, error) {
		return age < longestHold, nil
	}})
}
