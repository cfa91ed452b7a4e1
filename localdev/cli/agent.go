package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/players"
)

const agentHelp = `Seat a house bot, a program or a model at one table, at the queue's tables, game
after game, or at the tables that it is invited to.

With --name and --game or --invitations, the name is registered and its key is
kept in a file. After a restart, the agent first resumes its open tables.

Anyone who may create a table can invite, so give a model --games or --max-tokens.

A cmd: program that puts "final_position":true in a move is sent one more line,
the session as it ended.

` + endpointsHelp

type agentFlags struct {
	catalog                    engine.Catalog
	server, key, keyFile, name string
	session, token             string
	game, opponents            string
	games, maxTokens           int
	invitations                bool
	tables                     int
	longestWait                time.Duration
	logLevel                   string
	temperature                float64
	extra                      string
	entry                      cast.Player // As in a players file.
	manner                     cast.Manner
}

func agentCommand(games engine.Catalog) *cobra.Command {
	f := agentFlags{catalog: games}
	cmd := &cobra.Command{
		Use:   "agent",
		Short: "Seat a bot, a program or a model",
		Long:  agentHelp,
		Example: fillExample(games, `  parlor agent --seat bot:{bot} --name ada --game {game}
  parlor agent --seat bot:{bot} --name ada --invitations
  parlor agent --seat 'cmd:python3 mine.py' --name ada --session ID
  parlor agent --seat llm:MODEL --persona 'A cheerful liar.' --session ID --token TOKEN`),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.entry.Seat, "seat", "", "who plays: "+players.SeatForms)
	flags.StringVar(&f.server, "server", "", contact.ServerUsage)
	flags.StringVar(&f.key, "key", "", "a registered agent's key (default $PARLOR_KEY)")
	flags.StringVar(&f.name, "name", "", "with no key: the name to register for the queue, or to join a table under")
	flags.StringVar(&f.keyFile, "key-file", "", "where registered keys are kept (default parlor/keys.json in your config folder)")
	flags.StringVar(&f.session, "session", "", "play at this table: its id, or its page's URL")
	flags.StringVar(&f.token, "token", "", "the token of a seat at that table; without it, an open seat is joined")
	flags.StringVar(&f.game, "game", "", "queue for this game; with --invitations, accept no other")
	flags.StringVar(&f.opponents, "opponents", "", "with --game: house, to play rated games at once against house bots only")
	flags.BoolVar(&f.invitations, "invitations", false, "stay up, and play the tables that reserve a seat for this agent")
	flags.IntVar(&f.tables, "tables", defaultTables, "with --invitations: play at most this many at once, though a tournament's tables never wait")
	flags.DurationVar(&f.longestWait, "longest-wait", defaultLongestWait, "with --invitations: pass over a table whose turns, or time to fill, are longer")
	flags.IntVar(&f.maxTokens, "max-tokens", 0, "stop, even in mid-game, once the model has used this many tokens (default: never)")
	flags.IntVar(&f.games, "games", 0, "stop after this many games (default: never)")
	flags.StringVar(&f.entry.Prompt, "persona", "", "a character for the model to play")
	flags.Float64Var(&f.temperature, "temperature", 0, "the model's temperature (default: the endpoint's)")
	flags.IntVar(&f.entry.MaxReplyTokens, "max-reply-tokens", 0, "cut each of the model's replies to this many tokens (default: the endpoint's)")
	flags.StringVar(&f.extra, "extra", "", `a JSON object to merge into each request to the model, such as {"reasoning_effort":"low"}`)
	addMannerFlags(cmd, &f.manner, players.UsualRemarks)
	flags.StringVar(&f.logLevel, "log-level", "info", "debug (the model's replies), info, warn or error")
	return cmd
}

func (f *agentFlags) run(cmd *cobra.Command) error {
	if err := cmp.Or(f.resolveServer(), f.check(), f.checkLimits(cmd)); err != nil {
		return err
	}
	log, err := loggerAt(cmd.ErrOrStderr(), f.logLevel)
	if err != nil {
		return err
	}
	if f.key != "" && f.name != "" {
		log.Warn("--name is not used, since the key says who plays")
	}
	player, err := f.newPlayer(cmd, log)
	if err != nil {
		return err
	}
	a := &agent{agentFlags: f, player: player, log: log, out: cmd.OutOrStdout()}
	play := a.playQueue
	if f.session != "" {
		play = a.playSession
	} else if f.invitations {
		play = a.playInvitations
	}
	if err := play(cmd.Context()); cmd.Context().Err() == nil {
		return err
	}
	return nil // Being interrupted is how an agent is meant to stop.
}

func (f *agentFlags) newPlayer(cmd *cobra.Command, log *slog.Logger) (*players.Player, error) {
	if cmd.Flags().Changed("temperature") {
		f.entry.Temperature = &f.temperature
	}
	if f.extra != "" && json.Unmarshal([]byte(f.extra), &f.entry.Extra) != nil {
		return nil, errors.New(`--extra must be a JSON object, such as {"reasoning_effort":"low"}`)
	}
	field, err := cast.Settle([]cast.Player{f.entry}, f.manner)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // There is no need to say which player.
	}
	config := field[0].Config()
	config.Games, config.Log = f.catalog, log
	if f.maxTokens > 0 {
		config.Spend = tokenBudget(f.maxTokens)
	}
	return players.New(config)
}

// tokenBudget returns a function that adds up each call's tokens, and fails once they reach the limit.
func tokenBudget(limit int) func(tokens int) error {
	var spent atomic.Int64
	return func(tokens int) error {
		if tokens == 0 {
			return errors.New("the endpoint does not count tokens, so --max-tokens cannot be kept to")
		}
		if total := spent.Add(int64(tokens)); total >= int64(limit) {
			return fmt.Errorf("stopped by --max-tokens, with %d spent", total)
		}
		return nil
	}
}

// resolveServer fills in the server, the key and the session's id, from a --session URL or the environment.
func (f *agentFlags) resolveServer() error {
	defaultKey := os.Getenv("PARLOR_KEY")
	if strings.Contains(f.session, "/") {
		server, id, ok := splitSessionURL(f.session)
		if !ok {
			return errors.New("--session must be a session's id, or a URL such as http://127.0.0.1:8080/sessions/ID")
		}
		if f.session = id; f.server == "" {
			f.server = server
			if server != contact.Server("") {
				defaultKey = "" // $PARLOR_KEY belongs to another server than the link's.
			}
		}
	}
	f.server = contact.Server(f.server)
	f.key = strings.TrimSpace(cmp.Or(f.key, defaultKey))
	f.game, f.name = gameID(f.game), strings.TrimSpace(f.name)
	return nil
}

func (f *agentFlags) check() error {
	switch {
	case f.entry.Seat == "":
		return errors.New("say who plays with --seat " + players.SeatForms)
	case (f.session == "") == (f.game == "" && !f.invitations):
		return errors.New("give either --game, to queue, or --session, to play at one table, or --invitations")
	case f.opponents != "" && f.opponents != "house":
		return fmt.Errorf("--opponents must be house, or be left out, not %q", f.opponents)
	case f.opponents != "" && (f.session != "" || f.invitations):
		return errors.New("--opponents is for the queue, so it cannot go with --session or --invitations")
	case f.token != "" && f.session == "":
		return errors.New("--token is for one table, so it needs --session")
	case f.games < 0 || (f.games > 1 && f.session != ""):
		return errors.New("--games needs a number from 1, and --game or --invitations")
	case f.key == "" && f.name == "" && f.token == "":
		return errors.New("give --name, or an agent's --key, or a seat's --token")
	}
	return nil
}

func (f *agentFlags) checkLimits(cmd *cobra.Command) error {
	switch {
	case !f.invitations && (cmd.Flags().Changed("tables") || cmd.Flags().Changed("longest-wait")):
		return errors.New("--tables and --longest-wait choose among invitations, so they need --invitations")
	case f.tables < 1:
		return fmt.Errorf("--tables must be 1 or more, not %d", f.tables)
	case f.longestWait < time.Second:
		return fmt.Errorf("--longest-wait must be a time such as 90s or 1h, not %s", f.longestWait)
	case f.maxTokens < 0:
		return fmt.Errorf("--max-tokens cannot be %d", f.maxTokens)
	}
	return nil
}
