package match

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

const (
	// strata is how many equal bands of strength a player's hands are dealt from.
	strata = 6

	// seedsInAStratum is how many candidates fall in each band. With more, the bands overlap less.
	seedsInAStratum = 8
)

// settleExam refuses a game or a table that is not solved, before any server is asked.
func (c *Config) settleExam() error {
	game, err := c.Games.Find(c.Game)
	if err != nil {
		return err
	}
	reviewer, isSolved := game.(engine.Reviewer)
	if !isSolved {
		solved := slices.DeleteFunc(c.Games.IDs(), func(id string) bool {
			_, ok := c.Games.Newest(id).(engine.Reviewer)
			return !ok
		})
		return fmt.Errorf("%s has no solver, so it has no exam; use %s", c.Game, list(append(prefixed("--game ", solved), "parlor match"), "or"))
	}
	solver := reviewer.Solver()
	if c.TableSize = cmp.Or(c.TableSize, solver.Seats[0]); !slices.Contains(solver.Seats, c.TableSize) {
		var sizes []string
		for _, seats := range solver.Seats {
			sizes = append(sizes, strconv.Itoa(seats))
		}
		return fmt.Errorf("--table-size must be %s, for which %s is solved, not %d", list(sizes, "or"), c.Game, c.TableSize)
	}
	c.solver, c.Options, c.Talk = solver.Bot, maps.Clone(solver.Options), engine.TalkNone
	return nil
}

func prefixed(prefix string, words []string) (all []string) {
	for _, word := range words {
		all = append(all, prefix+word)
	}
	return all
}

// field is everyone who takes a seat: the players, and then an exam's solver.
func (c *Config) field() []Player {
	if !c.Exam {
		return c.Players
	}
	return append(slices.Clip(c.Players), Player{Name: "The solver", Seat: "bot:" + c.solver})
}

// examDeal gives each hand dice of its own, which a player meets only once.
func (c *Config) examDeal(number int) deal {
	seat, stratum := c.placeIn(number)
	return deal{
		number: number, seed: c.seedIn(stratum, seat, number), seat: seat, stratum: stratum,
		seating: func(player int) []int {
			seating := slices.Repeat([]int{len(c.Players)}, c.TableSize)
			seating[seat-1] = player
			return seating
		},
	}
}

// placeIn takes the seats in turn, and each seat through the strata in a shuffled
// order. Both begin at random, so that an exam is fair wherever it stops.
func (c *Config) placeIn(hand int) (seat, stratum int) {
	seat = (c.randomFor("first seat").IntN(c.TableSize)+hand)%c.TableSize + 1
	turn := (hand - 1) / c.TableSize // How often the player has held that seat.
	return seat, c.randomFor(fmt.Sprint("strata/", seat, "/", turn/strata)).Perm(strata)[turn%strata]
}

func (c *Config) randomFor(label string) *rand.Rand {
	return rand.New(rand.NewChaCha8(derive(c.Seed, "exam/"+label)))
}

// seedIn is ranked-set sampling. It ranks fresh seeds by the hand that each gives
// the seat, and picks at random within one band of the ranks. Over all the bands
// every seed is equally likely, so the deals are exactly those of plain play.
func (c *Config) seedIn(stratum, seat, number int) string {
	type candidate struct {
		seed     string
		strength float64
	}
	game, candidates := c.Games.Newest(c.Game), make([]candidate, strata*seedsInAStratum)
	for i := range candidates {
		seed := derive(c.Seed, fmt.Sprint("exam/hand/", number, "/", i))
		candidates[i].seed = hex.EncodeToString(seed[:])
		if appraiser, ok := game.(engine.Appraiser); ok {
			state := game.Start(&engine.Table{Seats: c.TableSize, Options: c.Options, Seed: candidates[i].seed})
			candidates[i].strength, _ = appraiser.Strength(seatsView(state, seat, c.Options))
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.strength, b.strength) })
	return candidates[stratum*seedsInAStratum+c.randomFor(fmt.Sprint("pick/", number)).IntN(seedsInAStratum)].seed
}

// seatsView has as much as a game needs to appraise or draw what a seat sees.
func seatsView(state engine.State, seat int, options map[string]int) *engine.View {
	return &engine.View{You: &seat, State: state.View(seat), ToAct: state.ToAct(), Options: options}
}
