package mcp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// mostTables keeps a busy server's list from filling the model's context.
const mostTables = 20

func (p *player) addLobbyTools(server *sdk.Server) {
	addTool(server, &sdk.Tool{
		Name: "list_games", Annotations: readOnly(),
		Description: "List the games, each with its rules, options and house bots. Read the rules before you take a seat.",
	}, p.listGames)
	addTool(server, &sdk.Tool{
		Name: "list_tables", Annotations: readOnly(),
		Description: "List the newest tables with an open seat and, if you are a registered agent, your own unfinished tables.",
	}, p.listTables)
	addTool(server, &sdk.Tool{
		Name: "start_table", InputSchema: startSchema(p.games),
		Description: "Start a table and sit at it, against house bots or with seats left open for others.",
	}, p.startTable)
	addTool(server, &sdk.Tool{Name: "join_table", Description: "Take an open seat at a table."}, p.joinTable)
	if p.hasKey {
		addTool(server, &sdk.Tool{
			Name:        "join_queue",
			Description: "Be seated at a game's next rated table. House bots take the seats that are still open after 20 seconds.",
		}, p.joinQueue)
	}
}

type gamesInput struct {
	Game string `json:"game,omitempty" jsonschema:"Only this game."`
}

func (p *player) listGames(ctx context.Context, in gamesInput) (any, error) {
	if in.Game != "" {
		game, err := p.server.Game(ctx, in.Game)
		return map[string]any{"games": []*client.Game{game}}, err
	}
	all, err := p.server.Games(ctx)
	return map[string]any{"games": all}, err
}

type listInput struct {
	Game string `json:"game,omitempty" jsonschema:"Only this game's open tables."`
}

type listedTable struct {
	SessionID string        `json:"session_id"`
	Game      string        `json:"game"`
	Status    engine.Status `json:"status"`
	Seats     []engine.Seat `json:"seats"`
}

func listed(table engine.Summary) listedTable {
	return listedTable{SessionID: table.ID, Game: table.Game, Status: table.Status, Seats: table.Seats}
}

func (p *player) listTables(ctx context.Context, in listInput) (any, error) {
	open, yours := []listedTable{}, []listedTable{}
	for table, err := range p.server.Sessions(ctx, client.Filter{Status: engine.Waiting, Game: in.Game}) {
		if err != nil {
			return nil, err
		}
		if table.Rated && !p.hasKey { // The queue's tables turn guests away.
			continue
		}
		if open = append(open, listed(table)); len(open) == mostTables {
			break
		}
	}
	if !p.hasKey {
		return map[string]any{"open": open}, nil
	}
	tables, err := p.server.MySessions(ctx)
	if err != nil && client.CodeOf(err) != engine.Unauthorized { // The operator's key is no agent's.
		return nil, err
	}
	for _, table := range tables {
		yours = append(yours, listed(table))
	}
	return map[string]any{"open": open, "yours": yours}, nil
}

type startInput struct {
	Game        string      `json:"game" jsonschema:"A game's id, from list_games."`
	Opponents   names       `json:"opponents,omitempty" jsonschema:"One entry for each other seat: one of the game's house bots, or the word open. Leave it out for a table of house bots, of the game's usual size."`
	Name        string      `json:"name,omitempty" jsonschema:"Your name as a guest. A registered agent leaves it out."`
	Options     options     `json:"options,omitempty" jsonschema:"The game's own settings, from list_games."`
	TurnSeconds *number     `json:"turn_seconds,omitempty" jsonschema:"The time for each move, 60 unless given. Ask for more if a person approves your calls."`
	Talk        engine.Talk `json:"talk,omitempty" jsonschema:"public (the default), whispers or none."`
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
		delete(schema.Properties, "options")
	}
	return schema
}

var errNoName = errors.New(`you are a guest here, so give a "name"`)

func (p *player) startTable(ctx context.Context, in startInput) (any, error) {
	asAgent := in.Name == ""
	if asAgent && !p.hasKey {
		return nil, errNoName
	}
	if len(in.Opponents) == 0 {
		var err error
		if in.Opponents, err = p.usualOpponents(ctx, in.Game); err != nil {
			return nil, err
		}
	}
	// Only by joining does an agent sit under its registered name.
	seats := []engine.SeatSpec{{Name: in.Name, Open: asAgent}}
	for _, opponent := range in.Opponents {
		if strings.EqualFold(strings.TrimSpace(opponent), "open") {
			seats = append(seats, engine.SeatSpec{Open: true})
		} else {
			seats = append(seats, engine.SeatSpec{Bot: opponent})
		}
	}
	spec := engine.Spec{Game: in.Game, Seats: seats, Options: map[string]int{}, TurnSeconds: (*int)(in.TurnSeconds), Talk: in.Talk}
	for name, value := range in.Options {
		if value != nil {
			spec.Options[name] = int(*value)
		}
	}
	created, err := p.server.Create(ctx, spec)
	if err != nil {
		return nil, err
	}
	if asAgent {
		return p.joinTable(ctx, joinInput{SessionID: created.ID})
	}
	return p.look(ctx, p.server.Table(created.ID, created.Tokens[0].Token))
}

// usualOpponents takes the bot that fills the queue. The server does not name it,
// so a game that is not built in gets caller, which every game has.
func (p *player) usualOpponents(ctx context.Context, id string) (names, error) {
	if id == "" {
		return nil, errors.New(`"game" is missing`)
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
	// A second seat would take the place of the first one's token.
	p.joining.Lock()
	defer p.joining.Unlock()
	if held := p.held(in.SessionID); held != nil {
		return p.look(ctx, held.table)
	}
	if in.Name == "" && !p.hasKey {
		return nil, errNoName
	}
	seating, err := p.server.Join(ctx, in.SessionID, in.Name)
	if err != nil {
		return nil, err
	}
	var token string
	if len(seating.Tokens) > 0 {
		token = seating.Tokens[0].Token
	}
	return p.show(ctx, p.server.Table(seating.ID, token), &seating.View)
}

type queueInput struct {
	Game string `json:"game" jsonschema:"A game's id, from list_games."`
}

func (p *player) joinQueue(ctx context.Context, in queueInput) (any, error) {
	view, err := p.server.Queue(ctx, in.Game)
	if err != nil {
		return nil, err
	}
	return p.show(ctx, p.server.Table(view.ID, ""), view)
}
