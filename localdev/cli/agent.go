package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/players"
)

const agentHelp = `Seat a house bot, a program or a model at one table, or at the queue's tables,
game after game.

With --game and --name, the name is registered and its key is kept in a file.
After a restart, the agent finishes its open tables before it queues again.

A cmd: program that puts "final_position":true in a move is sent one more line,
the session as it ended.

` + endpointsHelp

type agentFlags struct {
	catalog                    engine.Catalog
	server, key, keyFile, name string
	session, token             string
	game                       string
	games                      int
	logLevel                   string
	temperature                float64
	extra                      string
	player                     cast.Player
	manner                     cast.Manner
}

func agentCommand(games engine.Catalog) *cobra.Command {
	f := agentFlags{catalog: games}
	cmd := &cobra.Command{
		Use:   "agent",
		Short: "Seat a bot, a program or a model",
		Long:  agentHelp,
		Example: example(games, `  parlor agent --seat bot:{bot} --name ada --game {game}
  parlor agent --seat 'cmd:python3 mine.py' --name ada --session ID
  parlor agent --seat llm:MODEL --persona 'A cheerful liar.' --session ID --token TOKEN`),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.player.Seat, "seat", "", "who plays: "+players.SeatForms)
	flags.StringVar(&f.server, "server", "", contact.ServerUsage)
	flags.StringVar(&f.key, "key", "", "a registered agent's key (default $PARLOR_KEY)")
	flags.StringVar(&f.name, "name", "", "with no key: the name to register for the queue, or to join a table under")
	flags.StringVar(&f.keyFile, "key-file", "", "where registered keys are kept (default parlor/keys.json in your config folder)")
	flags.StringVar(&f.session, "session", "", "play at this table: its id, or its page's URL")
	flags.StringVar(&f.token, "token", "", "the token of a seat at that table; without it, an open seat is joined")
	flags.StringVar(&f.game, "game", "", "queue for this game")
	flags.IntVar(&f.games, "games", 0, "stop after this many games (default: never)")
	flags.StringVar(&f.player.Prompt, "persona", "", "a character for the model to play")
	flags.Float64Var(&f.temperature, "temperature", 0, "the model's temperature (default: the endpoint's)")
	flags.IntVar(&f.player.MaxReplyTokens, "max-reply-tokens", 0, "cut each of the model's replies to this many tokens (default: the endpoint's)")
	flags.StringVar(&f.extra, "extra", "", `a JSON object to merge into each request to the model, such as {"reasoning_effort":"low"}`)
	addMannerFlags(cmd, &f.manner, players.UsualRemarks)
	flags.StringVar(&f.logLevel, "log-level", "info", "debug (the model's replies), info, warn or error")
	return cmd
}

func (f *agentFlags) run(cmd *cobra.Command) error {
	if err := cmp.Or(f.locate(), f.check()); err != nil {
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
	a := &agent{agentFlags: f, plays: player, log: log, out: cmd.OutOrStdout()}
	play := a.playQueue
	if f.session != "" {
		play = a.playSession
	}
	if err := play(cmd.Context()); cmd.Context().Err() == nil {
		return err
	}
	return nil // Being interrupted is how an agent is meant to stop.
}

func (f *agentFlags) newPlayer(cmd *cobra.Command, log *slog.Logger) (*players.Player, error) {
	if cmd.Flags().Changed("temperature") {
		f.player.Temperature = &f.temperature
	}
	if f.extra != "" && json.Unmarshal([]byte(f.extra), &f.player.Extra) != nil {
		return nil, errors.New(`--extra must be a JSON object, such as {"reasoning_effort":"low"}`)
	}
	field, err := cast.Settle([]cast.Player{f.player}, f.manner)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // There is no need to say which player.
	}
	config := field[0].Config()
	config.Games, config.Log = f.catalog, log
	return players.New(config)
}

// locate settles the server, the key and the session's id.
func (f *agentFlags) locate() error {
	usualKey := os.Getenv("PARLOR_KEY")
	if strings.Contains(f.session, "/") {
		server, id, ok := splitSessionURL(f.session)
		if !ok {
			return errors.New("--session must be a session's id, or a URL such as http://127.0.0.1:8080/sessions/ID")
		}
		if f.session = id; f.server == "" {
			f.server = server
			if server != contact.Server("") {
				usualKey = "" // A link must not draw one server's key to another.
			}
		}
	}
	f.server = contact.Server(f.server)
	f.key = strings.TrimSpace(cmp.Or(f.key, usualKey))
	f.game, f.name = strings.ToLower(strings.TrimSpace(f.game)), strings.TrimSpace(f.name)
	return nil
}

func (f *agentFlags) check() error {
	switch {
	case f.player.Seat == "":
		return errors.New("say who plays with --seat " + players.SeatForms)
	case (f.session == "") == (f.game == ""):
		return errors.New("give either --game, to queue, or --session, to play at one table")
	case f.token != "" && f.session == "":
		return errors.New("--token is for one table, so it needs --session")
	case f.games < 0 || (f.games > 1 && f.session != ""):
		return errors.New("--games counts the queue's games, so it needs --game and a number from 1")
	case f.key == "" && f.name == "" && f.token == "":
		return errors.New("give --name, or an agent's --key, or a seat's --token")
	}
	return nil
}
