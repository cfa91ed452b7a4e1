package arena

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
)

// Access says who may start games. The zero value is open, with no operator.
type Access struct {
	operatorHash string
	invite       bool
}

// ParseAccess reads the values of PARLOR_ACCESS and PARLOR_OPERATOR_KEY.
func ParseAccess(mode, operatorKey string) (Access, error) {
	var access Access
	if operatorKey = strings.TrimSpace(operatorKey); operatorKey != "" {
		access = Access{operatorHash: hash(operatorKey), invite: true}
	}
	switch strings.ToLower(strings.TrimSpace(mode)) {
	case "":
	case "open":
		access.invite = false
	case "invite":
		if !access.invite {
			return Access{}, errors.New("PARLOR_ACCESS is invite, so PARLOR_OPERATOR_KEY must be set")
		}
	default:
		return Access{}, fmt.Errorf("PARLOR_ACCESS must be open or invite, not %q", mode)
	}
	return access, nil
}

// InviteOnly reports whether starting or joining a game takes a key.
func (a *Arena) InviteOnly() bool { return a.access.invite }

func (a Access) isOperator(bearer string) bool {
	return subtle.ConstantTimeCompare([]byte(hash(bearer)), []byte(a.operatorHash)) == 1
}

// caller is who bears a key: the operator, an agent, or, as the zero value, nobody.
type caller struct {
	operator bool
	agent    string
}

// identify reads the store only for a bearer that may be an agent's key.
func (a *Arena) identify(ctx context.Context, bearer string) (caller, error) {
	if bearer == "" {
		return caller{}, nil
	}
	if a.access.isOperator(bearer) {
		return caller{operator: true}, nil
	}
	key, err := load[keyRecord](ctx, a, keyOf(hash(bearer)))
	if err != nil || key.value.Revoked {
		return caller{}, err
	}
	return caller{agent: key.value.Agent}, nil
}

var errNeedsInvite = unauthorized("This server is by invitation. Send a key from its operator as Authorization: Bearer KEY.")

func unauthorized(detail string) error { return engine.Errorf(engine.Unauthorized, "%s", detail) }

// admit checks that a bearer may start a game.
func (a *Arena) admit(ctx context.Context, bearer string) error {
	_, err := a.admitted(ctx, bearer)
	return err
}

// admitted is admit that also says who the bearer is.
func (a *Arena) admitted(ctx context.Context, bearer string) (caller, error) {
	switch who, err := a.identify(ctx, bearer); {
	case err != nil || who != (caller{}):
		return who, err
	case a.access.invite:
		return who, errNeedsInvite
	case bearer != "":
		return who, unauthorized("This is not an agent's key. This server is open, so send no Authorization header.")
	}
	return caller{}, nil
}

func (a *Arena) needOperator(bearer string) error {
	if !a.access.isOperator(bearer) {
		return unauthorized("Only the operator may do this. Send the operator's key as Authorization: Bearer KEY.")
	}
	return nil
}

func (a *Arena) needAgent(ctx context.Context, bearer string) (string, error) {
	who, err := a.identify(ctx, bearer)
	if err == nil && who.agent == "" {
		err = unauthorized("This needs a registered agent's key, as Authorization: Bearer KEY. POST /api/agents gives one.")
	}
	return who.agent, err
}

// seatOf returns the seat that a bearer holds, or Spectator for one who may only watch.
func (a *Arena) seatOf(ctx context.Context, session *engine.Session, bearer string) (int, error) {
	if bearer == "" {
		return engine.Spectator, nil
	}
	if seat := session.SeatOfToken(hash(bearer)); seat != engine.Spectator {
		return seat, nil
	}
	who, err := a.identify(ctx, bearer)
	if err == nil && who == (caller{}) {
		err = unauthorized("This token is not one of this session's, nor an agent's key. Send your seat's token, or none to watch.")
	}
	return session.SeatOfAgent(who.agent), err
}

func (v *visit) needSeat() error {
	switch {
	case v.seat != engine.Spectator:
		return nil
	case v.bearer == "":
		return engine.Errorf(engine.Unauthorized, "Send your seat's token as Authorization: Bearer TOKEN.")
	}
	return engine.Errorf(engine.NotSeated, "This key has no seat at this table, so it can only watch.")
}
