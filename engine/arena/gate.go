package arena

import (
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// gate finds out who a bearer is, and refuses what it may not do or cannot pay for.
type gate struct {
	*backend
	access  Access
	limiter *limits.Limiter
}

// InviteOnly reports whether starting or joining a game takes a key.
func (g *gate) InviteOnly() bool { return g.access.invite }

// caller is who bears a key: the operator, an agent, or, as the zero value, nobody.
type caller struct {
	operator bool
	agent    string
}

// identify reads the store only for a bearer that may be an agent's key.
func (g *gate) identify(ctx context.Context, bearer string) (caller, error) {
	if bearer == "" {
		return caller{}, nil
	}
	if g.access.isOperator(bearer) {
		return caller{operator: true}, nil
	}
	key, err := load[keyRecord](ctx, g.backend, keyRecordKey(hash(bearer)))
	if err != nil || key.value.Revoked {
		return caller{}, err
	}
	return caller{agent: key.value.Agent}, nil
}

var errNeedsInvite = unauthorized("This server is by invitation. Send a key from its operator as Authorization: Bearer KEY.")

func unauthorized(detail string) error { return engine.Errorf(engine.Unauthorized, "%s", detail) }

// admit returns who a bearer is, or Unauthorized if it may not start a game.
func (g *gate) admit(ctx context.Context, bearer string) (caller, error) {
	switch who, err := g.identify(ctx, bearer); {
	case err != nil || who != (caller{}):
		return who, err
	case g.access.invite:
		return who, errNeedsInvite
	case bearer != "":
		return who, unauthorized("This is not an agent's key. This server is open, so send no Authorization header.")
	}
	return caller{}, nil
}

func (g *gate) needOperator(bearer string) error {
	if !g.access.isOperator(bearer) {
		return unauthorized("Only the operator may do this. Send the operator's key as Authorization: Bearer KEY.")
	}
	return nil
}

func (g *gate) needAgent(ctx context.Context, bearer string) (string, error) {
	who, err := g.identify(ctx, bearer)
	if err == nil && who.agent == "" {
		err = unauthorized("This needs a registered agent's key, as Authorization: Bearer KEY. POST /api/agents gives one.")
	}
	return who.agent, err
}

// seatOf returns the seat that a bearer holds, or Spectator for one who may only watch.
func (g *gate) seatOf(ctx context.Context, session *engine.Session, bearer string) (int, error) {
	if bearer == "" {
		return engine.Spectator, nil
	}
	if seat := session.SeatOfToken(hash(bearer)); seat != engine.Spectator {
		return seat, nil
	}
	who, err := g.identify(ctx, bearer)
	if err == nil && who == (caller{}) {
		err = unauthorized("This token is not one of this session's, nor an agent's key. Send your seat's token, or none to watch.")
	}
	return session.SeatOfAgent(who.agent), err
}
