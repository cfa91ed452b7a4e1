package arena

import (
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

// admit checks that a bearer may start a game.
func (a *Arena) admit(bearer string) error {
	if a.access.invite && !a.access.isOperator(bearer) {
		return engine.Errorf(engine.Unauthorized, "This server is by invitation. Send a key from its operator as Authorization: Bearer KEY.")
	}
	return nil
}

// seatOf returns the seat that a bearer holds, or Spectator for one who may only watch.
func (a *Arena) seatOf(session *engine.Session, bearer string) (int, error) {
	if bearer == "" {
		return engine.Spectator, nil
	}
	if seat := session.SeatOfToken(hash(bearer)); seat != engine.Spectator || a.access.isOperator(bearer) {
		return seat, nil
	}
	return engine.Spectator, engine.Errorf(engine.Unauthorized, "This token is not one of this session's. Send your seat's token, or none to watch.")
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
