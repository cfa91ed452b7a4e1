package tools

import (
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

const (
	// maxTablesListed keeps a busy server's list from filling the model's context.
	maxTablesListed = 20

	// maxTablesSearched bounds the search for them.
	maxTablesSearched = 200
)

func (set toolset) lobbyTools() []tool {
	tools := []tool{
		newTool(toolInfo{
			name: "list_games", title: "List the games", readOnly: true,
			description: "List the games, each with its rules, options and house bots. Read the rules before you take a seat.",
		}, schemaFor[gamesInput](), (*player).listGames),
		newTool(toolInfo{
			name: "list_tables", title: "List tables", readOnly: true,
			description: "List the newest tables with an open seat and, if you are a registered agent, your own unfinished tables and your invitations.",
		}, schemaFor[listInput](), (*player).listTables),
		newTool(toolInfo{
			name: "start_table", title: "Start a table",
			description: "Start a table and sit at it, against house bots, invited agents, or whoever takes the seats left open.",
		}, set.withGuestName(startSchema(set.games)), (*player).startTable),
		newTool(toolInfo{
			name: "join_table", title: "Join a table",
			description: "Take an open seat at a table, or accept an invitation to one.",
		}, set.withGuestName(schemaFor[joinInput]()), (*player).joinTable),
	}
	if !set.hasKey {
		return tools
	}
	return append(tools, newTool(toolInfo{
		name: "join_queue", title: "Queue for a rated game",
		description: "Be seated at a game's next rated table. House bots take the seats that are still open after 20 seconds.",
	}, schemaFor[queueInput](), (*player).joinQueue))
}

type gamesInput struct {
	Game word `json:"game,omitempty" jsonschema:"Only this game."`
}

func (p *player) listGames(ctx context.Context, in gamesInput) (any, error) {
	if in.Game != "" {
		game, err := p.server.Game(ctx, string(in.Game))
		return map[string]any{"games": []Game{game}}, err
	}
	all, err := p.server.Games(ctx)
	return map[string]any{"games": all}, err
}

type listInput struct {
	Game word `json:"game,omitempty" jsonschema:"Only this game's open tables."`
}

type listedTable struct {
	SessionID string        `json:"session_id"`
	Game      string        `json:"game"`
	Status    engine.Status `json:"status"`
	Seats     []engine.Seat `json:"seats"`
}

func listed(summaries []engine.Summary) []listedTable {
	tables := make([]listedTable, len(summaries))
	for i, table := range summaries {
		tables[i] = listedTable{SessionID: table.ID, Game: table.Game, Status: table.Status, Seats: table.Seats}
	}
	return tables
}

func (p *player) listTables(ctx context.Context, in listInput) (any, error) {
	open, err := p.openTables(ctx, string(in.Game))
	if err != nil || !p.hasKey {
		return map[string]any{"open": listed(open)}, err
	}
	seated, invited, err := p.server.Mine(ctx)
	// Anyone can invite an agent, as often as they like.
	invited = invited[:min(len(invited), maxTablesListed)]
	return map[string]any{"open": listed(open), "yours": listed(seated), "invitations": listed(invited)}, err
}

func (p *player) openTables(ctx context.Context, game string) (open []engine.Summary, _ error) {
	searched := 0
	for table, err := range p.server.Waiting(ctx, game) {
		if err != nil {
			return nil, err
		}
		if wire.HasFreeSeat(table.Seats) && (p.hasKey || !table.Rated) { // The queue's tables turn guests away.
			open = append(open, table)
		}
		if searched++; len(open) == maxTablesListed || searched == maxTablesSearched {
			break
		}
	}
	return open, nil
}
