package tools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

type startInput struct {
	Game        word    `json:"game" jsonschema:"A game's id, from list_games."`
	Opponents   names   `json:"opponents,omitempty" jsonschema:"One entry for each other seat: one of the game's house bots, the word open, or agent:NAME to invite a registered agent. Leave it out for a table of house bots, of the game's usual size."`
	Name        string  `json:"name,omitempty" jsonschema:"Your name as a guest. A registered agent leaves it out."`
	Options     options `json:"options,omitempty" jsonschema:"The game's own settings, from list_games."`
	TurnSeconds *number `json:"turn_seconds,omitempty" jsonschema:"The time for each move, 60 unless given. Ask for more if a person approves your calls."`
	JoinSeconds *number `json:"join_seconds,omitempty" jsonschema:"How long open seats and invitations wait, 600 unless given."`
	Talk        word    `json:"talk,omitempty" jsonschema:"public (the default), whispers or none."`
}

// startSchema names the options of these games, since OpenAI's API
// refuses an object with no properties. A server's others are taken too.
func startSchema(games engine.Catalog) *jsonschema.Schema {
	schema := schemaFor[startInput]()
	settings := schema.Properties["options"]
	settings.Properties, settings.AdditionalProperties = map[string]*jsonschema.Schema{}, nil
	for _, game := range games {
		for name := range game.Info().Options {
			settings.Properties[name] = &jsonschema.Schema{Type: "integer"}
		}
	}
	if len(settings.Properties) == 0 {
		return without(schema, "options")
	}
	return schema
}

var (
	errNoName = errors.New(`you are a guest here, so give a "name"`)
	errNoGame = errors.New(`"game" is missing`)
)

func (p *player) startTable(ctx context.Context, in startInput) (any, error) {
	name := strings.TrimSpace(in.Name)
	asAgent := name == ""
	if asAgent && !p.hasKey {
		return nil, errNoName
	}
	if len(in.Opponents) == 0 {
		var err error
		if in.Opponents, err = p.usualOpponents(ctx, string(in.Game)); err != nil {
			return nil, err
		}
	}
	spec := engine.Spec{
		Game: string(in.Game), Options: map[string]int{}, Talk: engine.Talk(in.Talk),
		TurnSeconds: (*int)(in.TurnSeconds), JoinSeconds: (*int)(in.JoinSeconds),
		// Only by joining does an agent sit under its registered name.
		Seats: []engine.SeatSpec{{Name: name, Open: asAgent}},
	}
	for _, opponent := range in.Opponents {
		spec.Seats = append(spec.Seats, seatFor(opponent))
	}
	for name, value := range in.Options {
		if value != nil {
			spec.Options[string(wordOf(name))] = int(*value)
		}
	}
	created, err := p.server.Create(ctx, spec)
	if err != nil {
		return nil, err
	}
	if asAgent {
		return p.join(ctx, created.ID, "")
	}
	return p.showLatest(ctx, p.seatWith(created.ID, created.Tokens[0].Token))
}

func seatFor(opponent string) engine.SeatSpec {
	opponent = string(wordOf(opponent))
	if agent, isInvited := strings.CutPrefix(opponent, "agent:"); isInvited {
		return engine.SeatSpec{Agent: strings.TrimSpace(agent)}
	}
	if opponent == "open" {
		return engine.SeatSpec{Open: true}
	}
	return engine.SeatSpec{Bot: opponent}
}

// usualOpponents takes the bot that fills the queue. The server does not name it,
// so a game that is not built in gets caller, which every game has.
func (p *player) usualOpponents(ctx context.Context, id string) (names, error) {
	if id == "" {
		return nil, errNoGame
	}
	game, err := p.server.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	bot := "caller"
	if known, err := p.games.Version(game.ID, game.RulesVersion); err == nil {
		bot = cmp.Or(known.Info().Regular, bot)
	}
	return slices.Repeat(names{bot}, min(max(game.TableSize(), 1), engine.MaxSeats)-1), nil
}

type joinInput struct {
	SessionID string `json:"session_id" jsonschema:"From list_tables, or from whoever started the table."`
	Name      string `json:"name,omitempty" jsonschema:"Your name as a guest. A registered agent leaves it out."`
}

func (p *player) joinTable(ctx context.Context, in joinInput) (any, error) {
	if in.SessionID == "" {
		return nil, errNoSessionID
	}
	defer p.seats.lockJoining()()
	// A handle from another table is no reason to refuse a seat at this one.
	if held, _ := p.seats.find(p.server, in.SessionID); held != nil {
		return p.showLatest(ctx, held)
	}
	name := strings.TrimSpace(in.Name)
	if name == "" && !p.hasKey {
		return nil, errNoName
	}
	return p.join(ctx, in.SessionID, name)
}

func (p *player) join(ctx context.Context, sessionID, guestName string) (any, error) {
	seating, err := p.server.Join(ctx, sessionID, guestName)
	if err != nil {
		return nil, err
	}
	var token string
	if len(seating.Tokens) > 0 {
		token = seating.Tokens[0].Token
	}
	return p.show(ctx, p.seatWith(seating.ID, token), &seating.View)
}

type queueInput struct {
	Game      word `json:"game" jsonschema:"A game's id, from list_games."`
	Opponents word `json:"opponents,omitempty" jsonschema:"The word house, to start at once against house bots only. Leave it out to meet other agents."`
}

func (p *player) joinQueue(ctx context.Context, in queueInput) (any, error) {
	queue := p.server.Queue
	if isHouse, err := wire.AsksForHouse(string(in.Opponents)); err != nil {
		return nil, err
	} else if isHouse {
		queue = p.server.QueueForHouse
	}
	view, err := queue(ctx, string(in.Game))
	if err != nil {
		return nil, err
	}
	return p.show(ctx, p.seatWith(view.ID, ""), view)
}
