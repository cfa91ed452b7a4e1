// Package match tells skill from luck. It plays each deal in every rotation of
// the seats, on the same dice, and measures the players over deals. An exam
// instead seats each player alone with the game's solver, and grades its moves.
package match

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
)

const (
	maxPlayers  = 32
	maxParallel = 256

	programTurnSeconds = 30

	// modelTurnSeconds leaves time to wait out a rate limit.
	modelTurnSeconds = 600
)

// Config describes a match or an exam. Games, Game, Deals, Players and Parallel are needed.
type Config struct {
	// Games are what the embedded server offers.
	Games engine.Catalog

	Game        string
	Options     map[string]int
	Talk        engine.Talk
	TurnSeconds int // With 0, it suits the players.

	Players []Player
	Deals   int

	// Exam has each player play Deals games of one hand against the game's solver.
	// It sets Options and Talk itself, and with no TableSize takes the smallest that is solved.
	Exam bool

	// TableSize may be more than there are players, who then hold several seats each.
	// With 0, it is one seat for each if the game allows that, or else the game's usual size.
	TableSize int

	// Manner is for each model that has none of its own.
	Manner Manner

	// Seed decides every deal. With none, it is that of Out, or is drawn at random.
	Seed string

	// Server is a URL, or "" for an embedded one. Key is for an invite-only server.
	Server, Key string

	// Out is the folder that keeps the match, or "".
	Out string

	Parallel  int // Games at once.
	MaxTokens int // With 0, there is no limit.

	// Progress is told how many games are finished. It and Log may be nil.
	Progress func(finished, all int)
	Log      *slog.Logger

	isRehearsal bool             // No model is called.
	score       engine.ScoreKind // The game's, once the config is fitted to it.
	solver      string           // The house bot that an exam is played against.
}

// settle fills in the defaults, and checks all that can be checked without knowing the game.
func (c *Config) settle() (err error) {
	switch k, n := c.kind(), len(c.Players); {
	case n < k.fewestPlayers || n > maxPlayers:
		return fmt.Errorf("%s needs %d to %d players, from --seat or --players, and has %d", k.withArticle, k.fewestPlayers, maxPlayers, n)
	case c.Deals < 1 || c.Deals > k.mostDeals:
		return fmt.Errorf("--%ss must be from 1 to %d, not %d", k.deal, k.mostDeals, c.Deals)
	case c.Parallel < 1 || c.Parallel > maxParallel:
		return fmt.Errorf("--parallel must be from 1 to %d, not %d", maxParallel, c.Parallel)
	case c.MaxTokens < 0:
		return fmt.Errorf("--max-tokens cannot be %d", c.MaxTokens)
	}
	if c.Players, err = cast.Settle(c.Players, c.Manner); err != nil {
		return err
	}
	if c.hasModel() {
		c.TurnSeconds = cmp.Or(c.TurnSeconds, modelTurnSeconds)
	}
	c.TurnSeconds = cmp.Or(c.TurnSeconds, programTurnSeconds)
	c.Game = lowerTrimmed(c.Game)
	c.Talk = cmp.Or(engine.Talk(lowerTrimmed(string(c.Talk))), engine.TalkPublic)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Exam {
		return c.settleExam()
	}
	return nil
}

func (c *Config) hasModel() bool { return slices.ContainsFunc(c.Players, Player.IsModel) }

// fit checks the config against the game that the server describes, and fills in the
// table's size and the options' defaults.
func (c *Config) fit(game *client.Game) error {
	isAllowed := func(seats int) bool { return seats >= game.MinSeats && seats <= game.MaxSeats }
	if c.TableSize == 0 && isAllowed(len(c.Players)) {
		c.TableSize = len(c.Players)
	}
	if c.TableSize = cmp.Or(c.TableSize, game.TableSize()); !isAllowed(c.TableSize) {
		return fmt.Errorf("--table-size must be from %d to %d for %s, not %d", game.MinSeats, game.MaxSeats, game.ID, c.TableSize)
	}
	c.score = game.Score
	if known := c.Games.Newest(game.ID); known != nil && c.score == (engine.ScoreKind{}) {
		c.score = known.Info().Score // A server of the first release does not say.
	}
	if c.Exam && !slices.Contains(game.BotNames, c.solver) {
		return fmt.Errorf("the server has no solver for %s; upgrade it, or leave out --server", game.ID)
	}
	for _, player := range c.Players {
		if bot := player.Bot(); bot != "" && !slices.Contains(game.BotNames, bot) {
			return fmt.Errorf("there is no bot %s for %s; choose from %s", engine.Quote(bot), game.ID, strings.Join(game.BotNames, ", "))
		}
	}
	// The engine judges the rest before anything is saved. With every seat open, it needs no rules.
	spec := c.spec("trial", nil)
	spec.Seats = slices.Repeat([]engine.SeatSpec{{Open: true}}, c.TableSize)
	if _, _, err := engine.Create(infoOnlyGame{info: game.Info}, spec, engine.Origin{}, time.Now()); err != nil {
		return err
	}
	options := map[string]int{}
	for name, option := range game.Options {
		options[name] = option.Default
	}
	maps.Copy(options, c.Options)
	c.Options = options
	return nil
}

// infoOnlyGame is a game that is known only by what a server says of it. Only Info may be called.
type infoOnlyGame struct {
	engine.Game
	info engine.Info
}

func (d infoOnlyGame) Info() engine.Info { return d.info }

// spec returns the spec of one game. Seats are named by number, so that no player learns
// who its rivals are.
func (c *Config) spec(seed string, seating []int) engine.Spec {
	spec := engine.Spec{
		Game: c.Game, Options: c.Options, Talk: c.Talk, TurnSeconds: &c.TurnSeconds,
		Seed: &seed, Listed: new(false), RevealSeed: new(false),
	}
	field := c.field()
	for i, player := range seating {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("Player ", i+1), Bot: field[player].Bot()})
	}
	return spec
}

// field lists everyone who takes a seat: the players, and then an exam's solver. Seatings
// and outcomes give a player by its index here.
func (c *Config) field() []Player {
	if !c.Exam {
		return c.Players
	}
	return append(slices.Clip(c.Players), Player{Name: "The solver", Seat: "bot:" + c.solver})
}
