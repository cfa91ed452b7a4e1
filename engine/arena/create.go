package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/internal/league"
)

// lobbyService creates tables and gives out their seats.
type lobbyService struct {
	*backend
	gate     *gate
	lists    *listService
	sessions *sessionService
	agents   *agentService
}

// Create starts a session. It returns a spectator's view, with a token for each
// named seat. The tokens are not kept, so they cannot be shown again. A Token that
// has started a session before gives that session again.
func (s *lobbyService) Create(ctx context.Context, bearer string, spec engine.Spec) (*engine.Seating, error) {
	who, err := s.gate.admit(ctx, bearer)
	if err != nil {
		return nil, err
	}
	game, err := s.games.Find(spec.Game)
	if err != nil {
		return nil, err
	}
	if spec.Seats, err = s.withRegisteredNames(ctx, spec.Seats, game.Info().MaxSeats); err != nil {
		return nil, err
	}
	tokens, err := s.tokensFor(ctx, spec)
	if err != nil {
		return nil, err
	}
	origin := engine.Origin{ID: idFor(spec), Seed: newSeed(), TokenHashes: map[int]string{}}
	for _, token := range tokens {
		origin.TokenHashes[token.Seat] = hash(token.Token)
	}
	if spec.Token != nil {
		if seating, err := s.createdBefore(ctx, origin.ID, *spec.Token); !errors.Is(err, errFirstRequest) {
			return seating, err
		}
	}
	session, steps, err := engine.Create(game, spec, origin, s.now())
	p := s.gate.payer(who)
	if err == nil {
		err = p.chargeTable(ctx, game, spec, session)
	}
	if err == nil && p.limiter != nil && !session.Status().Ended() {
		// The time that charging took must not come out of the first deadline.
		session, steps, err = engine.Create(game, spec, origin, s.now())
	}
	if err != nil {
		return nil, err
	}
	if spec.Token == nil {
		err = s.sessions.open(ctx, session, steps)
	} else {
		session, err = s.sessions.openRepeatable(ctx, session, steps, func(createdAt time.Time) (*engine.Session, []engine.RawStep, error) {
			origin.CreatedAt = createdAt
			return engine.Create(game, spec, origin, s.now())
		})
	}
	if hasCode(err, engine.Invalid) {
		return nil, err
	}
	if errors.Is(err, ErrConflict) && spec.Token != nil { // A repeat of this request got there first.
		if seating, err := s.createdBefore(ctx, origin.ID, *spec.Token); !errors.Is(err, errFirstRequest) {
			return seating, err
		}
	}
	if err != nil {
		return nil, s.unavailable(ctx, err)
	}
	return &engine.Seating{View: *s.sessions.playOpening(ctx, session).View(engine.Spectator), Tokens: tokens}, nil
}

// tokensFor returns a token for each named seat.
func (s *lobbyService) tokensFor(ctx context.Context, spec engine.Spec) ([]engine.Token, error) {
	tokens := []engine.Token{}
	for i, seat := range spec.Seats {
		if seat.Bot == "" && seat.Agent == "" && !seat.Open {
			tokens = append(tokens, engine.Token{Seat: i + 1, Token: newSecret("seat_")})
		}
	}
	if spec.Token == nil {
		return tokens, nil
	}
	if len(tokens) != 1 { // A repeat could not show the others' tokens again.
		return nil, engine.Errorf(engine.Invalid, `A "token" is for a session with one named seat, and this has %d. Leave it out, or leave the others open.`, len(tokens))
	}
	var err error
	tokens[0].Token, err = s.seatToken(ctx, spec.Token)
	return tokens, err
}

// idFor returns the id of a new session. Requests with the same token get the same id,
// and the store lets only one of them open it.
func idFor(spec engine.Spec) string {
	if spec.Token == nil {
		return newID()
	}
	return league.IDFrom("the session of " + *spec.Token)
}

var errFirstRequest = errors.New("the token has started no session")

// createdBefore answers a repeated request to create a session, or returns errFirstRequest.
// A session that was taken down is not_found, since opening it again would list it again.
func (s *lobbyService) createdBefore(ctx context.Context, id, token string) (*engine.Seating, error) {
	v := s.sessions.newVisit(id)
	defer v.leave()
	err := v.reload(ctx)
	if v.wasNeverStored(err) {
		return nil, errFirstRequest
	}
	if err == nil {
		err = v.catchUp(ctx, engine.Spectator)
	}
	if err != nil {
		return nil, err
	}
	tokens := []engine.Token{{Seat: v.session.SeatOfToken(hash(token)), Token: token}}
	return &engine.Seating{View: *v.session.View(engine.Spectator), Tokens: tokens}, nil
}

// withRegisteredNames checks that each invited agent exists, and spells its name as it does.
func (s *lobbyService) withRegisteredNames(ctx context.Context, seats []engine.SeatSpec, most int) ([]engine.SeatSpec, error) {
	seats = slices.Clone(seats)
	for i, seat := range seats[:min(len(seats), most)] { // The engine refuses any more.
		if seat.Agent == "" {
			continue
		}
		agent, err := s.agents.findAgent(ctx, seat.Agent)
		if hasCode(err, engine.NotFound) {
			err = engine.Errorf(engine.Invalid, `Seat %d is for the "agent" %s, and no agent has that name. For a guest, give a "name".`, i+1, engine.Quote(seat.Agent))
		}
		if err != nil {
			return nil, err
		}
		seats[i].Agent = agent.value.Name
	}
	return seats, nil
}
