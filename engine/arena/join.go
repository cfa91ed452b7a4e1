package arena

import (
	"context"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// Guest is the body of a request to join. An agent leaves it empty.
type Guest struct {
	Name  string  `json:"name,omitempty" maxLength:"40" doc:"A guest's name. An agent sends its key as the bearer instead."`
	Token *string `json:"token,omitempty" minLength:"32" maxLength:"512" doc:"A guest's own choice of token, which makes the request safe to repeat."`
}

// Join gives the bearer's agent, or else the guest, an open seat. It
// returns the session as that seat sees it, with a guest's token.
func (s *lobbyService) Join(ctx context.Context, id, bearer string, guest Guest) (*engine.Seating, error) {
	joiner, token, err := s.joinerOf(ctx, bearer, guest)
	if err != nil {
		return nil, err
	}
	view, err := s.join(ctx, id, joiner)
	if err != nil {
		return nil, err
	}
	seating := &engine.Seating{View: *view, Tokens: []engine.Token{}}
	if token != "" {
		seating.Tokens = append(seating.Tokens, engine.Token{Seat: *view.You, Token: token})
	}
	return seating, nil
}

func (s *lobbyService) joinerOf(ctx context.Context, bearer string, guest Guest) (joiner engine.Joiner, token string, err error) {
	who, err := s.gate.identify(ctx, bearer)
	switch {
	case err != nil:
		return joiner, "", err
	case who.agent != "" && (guest.Token != nil || (guest.Name != "" && !strings.EqualFold(guest.Name, who.agent))):
		return joiner, "", engine.Errorf(engine.Invalid, `An agent joins as itself, %s, and its key is its token. Send no "name" or "token".`, who.agent)
	case who.agent != "":
		return engine.Joiner{Name: who.agent, Registered: true}, "", nil
	case !who.operator && s.gate.access.invite:
		return joiner, "", errNeedsInvite
	case !who.operator && bearer != "":
		return joiner, "", unauthorized(`This is not an agent's key. To join as a guest, send a "name" and no Authorization header.`)
	case guest.Name == "":
		return joiner, "", engine.Errorf(engine.Invalid, `To join, send a "name", or an agent's key as Authorization: Bearer KEY.`)
	}
	token, err = s.seatToken(ctx, guest.Token)
	return engine.Joiner{Name: guest.Name, TokenHash: hash(token)}, token, err
}

// seatToken returns the token that a guest chose, or else a new one.
func (s *lobbyService) seatToken(ctx context.Context, chosen *string) (string, error) {
	token, err := chosenOr("seat_", "token", chosen)
	if err != nil || chosen == nil {
		return token, err
	}
	who, err := s.gate.identify(ctx, token)
	if who != (caller{}) {
		err = engine.Errorf(engine.Invalid, `This "token" is a key already, and a key belongs in the Authorization header. Choose a new token.`)
	}
	return token, err
}

func (s *lobbyService) join(ctx context.Context, id string, joiner engine.Joiner) (*engine.View, error) {
	v, err := s.sessions.enter(ctx, id, "")
	if err != nil {
		return nil, err
	}
	defer v.leave()
	release := func() {}
	if p := s.gate.payer(caller{agent: joiner.Name}); isQueueSeat(v.session, joiner) {
		if release, err = p.take(ctx, s.queueSeat(p, id)); err != nil {
			return nil, err
		}
	}
	steps, err := v.run(ctx, v.session.SeatOf(joiner), func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
		return session.Join(joiner, now)
	})
	if isTurnedAway(err) {
		release()
	}
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 { // The request that this repeats may have died before it listed the seat.
		listCtx, cancel := writing(ctx)
		defer cancel()
		s.lists.relist(listCtx, v.session)
	}
	v.playOn(ctx)
	return v.session.View(v.session.SeatOf(joiner)), nil
}
