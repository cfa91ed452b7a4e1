package match

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
)

const (
	// strata is how many equal bands of strength a player's hands are dealt from.
	strata = 6

	// seedsInAStratum is how many candidates fall in each band. With more, the bands overlap less.
	seedsInAStratum = 8
)

// examDeal returns an exam's hand of this number. Each has a seed of its own, so a player
// never meets the same dice twice.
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

// placeIn returns the player's seat in a hand, and the stratum that its holding is drawn
// from. Seats come in turn, and each goes through the strata in a shuffled order. Both
// begin at random, so that an exam is fair wherever it stops.
func (c *Config) placeIn(hand int) (seat, stratum int) {
	seat = (c.randomFor("first seat").IntN(c.TableSize)+hand)%c.TableSize + 1
	turn := (hand - 1) / c.TableSize // How often the player has held that seat.
	return seat, c.randomFor(fmt.Sprint("strata/", seat, "/", turn/strata)).Perm(strata)[turn%strata]
}

func (c *Config) randomFor(label string) *rand.Rand {
	return rand.New(rand.NewChaCha8(derive(c.Seed, "exam/"+label)))
}

// seedIn returns a seed that gives the seat a holding in this stratum, by ranked-set
// sampling. It ranks fresh seeds by the holding that each gives, and picks at random
// within one band of the ranks. Over all the bands every seed is equally likely, so the
// deals are exactly those of plain play.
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

// seatsView returns just enough of a seat's view for a game to appraise or draw it.
func seatsView(state engine.State, seat int, options map[string]int) *engine.View {
	return &engine.View{You: &seat, State: state.View(seat), ToAct: state.ToAct(), Options: options}
}
