package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

const (
	// tournamentSteps is the length of game that weighs as one of a tournament's tables.
	tournamentSteps = 300

	// openingTime is how long a table may be missing after it was charged for.
	openingTime = 10 * time.Second

	// longestHold outlasts any wait, so a hold this old was left by a process that died.
	longestHold = 40 * time.Second
)

// payer is a caller, with the limits that apply to it. The operator has none.
type payer struct {
	*backend
	limiter *limits.Limiter
	agent   string // "" for the request's address.
}

func (g *gate) payer(who caller) payer {
	if who.operator {
		return payer{backend: g.backend}
	}
	return payer{g.backend, g.limiter, who.agent}
}

// fault passes on a refusal, and turns a failure to count into Unavailable. A flood
// can cause such a failure, so the request must not go through.
func (p payer) fault(ctx context.Context, err error) error {
	if _, isRefusal := errors.AsType[*engine.Error](err); err == nil || isRefusal {
		return err
	}
	return p.unavailable(ctx, err)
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
func (p payer) chargeTable(ctx context.Context, game engine.Game, spec engine.Spec, session *engine.Session) error {
	if p.limiter == nil {
		return nil
	}
	budget := botsBudget
	if slices.ContainsFunc(spec.Seats, func(seat engine.SeatSpec) bool { return seat.Bot == "" }) {
		budget = playersBudget
	}
	claims := []limits.Claim{{Limit: limits.Creates}}
	chargeSteps := func(steps int) error { return p.charge(ctx, slices.Concat(claims, budget.claims(steps))...) }
	if session.Status().Ended() {
		return chargeSteps(session.Seq())
	}
	claims = append(claims, p.whileListed(limits.Tables, session.ID(), ""))
	for _, agent := range session.Agents() {
		invitation := p.whileListed(limits.Invitations, session.ID(), agent)
		if claims = append(claims, invitation); p.agent != "" {
			invitation.ByAddress = true // Otherwise each throw-away name could send as many again.
			claims = append(claims, invitation)
		}
	}
	if p.limiter.Settings().Most(limits.Steps) == 0 {
		return p.charge(ctx, claims...)
	}
	if err := p.check(ctx, slices.Concat(claims, budget.claims(session.Seq()))...); err != nil {
		return err
	}
	return rehearsal{p, budget, longestRehearsal}.weigh(ctx, game, spec, chargeSteps)
}

// whileListed returns a claim that lasts until a table ends or, if an invited agent
// is named, until that agent has joined.
func (p payer) whileListed(limit limits.Name, id, invited string) limits.Claim {
	return limits.Claim{Limit: limit, ID: id, Toward: invited, IsHeld: func(ctx context.Context, id string, age time.Duration) (bool, error) {
		ctx, cancel := reading(ctx)
		defer cancel()
		listing, err := p.store.Listing(ctx, id)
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

// chargeTournament charges for so many tables like this one. A long game weighs as several.
func (g *gate) chargeTournament(ctx context.Context, bearer string, table engine.Spec, tables int) error {
	who, err := g.identify(ctx, bearer)
	p := g.payer(who)
	if err != nil || p.limiter == nil {
		return err
	}
	game, err := g.games.Find(table.Game)
	if err != nil {
		return err
	}
	most := p.limiter.Settings().Most(limits.TournamentTables)
	if most == 0 {
		return p.charge(ctx, limits.Claim{Limit: limits.Tournaments})
	}
	tooHeavy := engine.Errorf(engine.Invalid, `This tournament weighs more than the %d short games that the limit %q allows. Ask for fewer rounds, or shorter games.`,
		most, limits.TournamentTables)
	if tables > most {
		return tooHeavy
	}
	if err := p.check(ctx, limits.Claim{Limit: limits.Tournaments}, limits.Claim{Limit: limits.TournamentTables}); err != nil {
		return err
	}
	heaviest := (most + 1) * tournamentSteps / max(tables, 1)
	return rehearsal{p, playersBudget, min(heaviest, longestRehearsal)}.weigh(ctx, game, table, func(steps int) error {
		weight := max(tables, tables*steps/tournamentSteps)
		if weight > most {
			return tooHeavy
		}
		return p.charge(ctx, limits.Claim{Limit: limits.Tournaments}, limits.Claim{Limit: limits.TournamentTables, Cost: weight})
	})
}

// ChargeReview charges the request's address for grading a game, for a caller that grades it itself.
func (g *gate) ChargeReview(ctx context.Context, view *engine.View) error {
	return g.payer(caller{}).chargeReview(ctx, view)
}

func (p payer) chargeReview(ctx context.Context, view *engine.View) error {
	return p.charge(ctx, limits.Claim{Limit: limits.Reviews, Cost: view.Seq})
}

// payer returns who pays for a visit. For a seat's token that is the request's address,
// since anyone can get many tokens.
func (v *visit) payer(ctx context.Context) (payer, error) {
	switch {
	case v.gate.limiter == nil || v.session.SeatOfToken(hash(v.bearer)) != engine.Spectator:
		return v.gate.payer(caller{}), nil
	case v.seat != engine.Spectator:
		return v.gate.payer(caller{agent: v.session.Summary().Seats[v.seat-1].Name}), nil
	}
	who, err := v.gate.identify(ctx, v.bearer)
	return v.gate.payer(who), err
}

// countWait counts a held wait until release.
func (v *visit) countWait(ctx context.Context) (release func(), _ error) {
	p, err := v.payer(ctx)
	if err != nil {
		return nil, err
	}
	isHeld := func(_ context.Context, _ string, age time.Duration) (bool, error) { return age < longestHold, nil }
	claims := []limits.Claim{{Limit: limits.Waits, IsHeld: isHeld}}
	if p.agent != "" || p.limiter.IsInMemory() { // A guest's are by address already, so a second count is not worth calls to a store.
		claims = append(claims, limits.Claim{Limit: limits.AddressWaits, ByAddress: true, IsHeld: isHeld})
	}
	return p.take(ctx, claims...)
}
