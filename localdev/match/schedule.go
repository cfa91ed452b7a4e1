package match

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	mathrand "math/rand/v2"
)

// circleTries is how many random circles are improved, for the best to be kept.
const circleTries = 12

// deal is one set of dice, which is played in as many games, or rotations, as there are players.
type deal struct {
	number int
	seed   string

	// seating lists the players of one rotation, by seat.
	seating func(rotation int) []int

	// In an exam, where the player sits, and how strong its hand is, from 0.
	seat, stratum int
}

// dealer returns a function that makes the deal of a number. Call it with rising numbers.
func (c *Config) dealer() func(number int) deal {
	if c.Exam {
		return c.examDeal
	}
	return newSchedule(c.Seed, len(c.Players), c.TableSize).skipTo
}

// roundTheCircle returns a deal's seating. The players stand in a circle, and places gives
// each seat's position on it. Every rotation moves the seats one position on, so that
// every player holds every seat once.
func roundTheCircle(circle, places []int) func(rotation int) []int {
	return func(rotation int) []int {
		seating := make([]int, len(places))
		for seat, place := range places {
			seating[seat] = circle[(rotation+place)%len(circle)]
		}
		return seating
	}
}

func newSeed() string {
	var seed [32]byte
	rand.Read(seed[:])
	return hex.EncodeToString(seed[:])
}

// derive returns 256 bits for a label, which tell nothing of the master seed or of another
// label's bits.
func derive(master, label string) [32]byte {
	mac := hmac.New(sha256.New, []byte(master))
	mac.Write([]byte(label))
	return [32]byte(mac.Sum(nil))
}

// schedule makes a match's deals, as many as are wanted. For each it puts the players in a
// circle, chosen to even out who has met whom. So a match is balanced wherever it stops,
// and more deals change no earlier one.
type schedule struct {
	master         string
	players, seats int
	dealt          int
	rng            *mathrand.Rand

	// sat[gap][a][b] counts the games in which b sat gap seats after a.
	sat [][maxPlayers][maxPlayers]int
	met [maxPlayers][maxPlayers]int
}

func newSchedule(master string, players, seats int) *schedule {
	return &schedule{
		master: master, players: players, seats: seats,
		rng: mathrand.New(mathrand.NewChaCha8(derive(master, "circles"))),
		sat: make([][maxPlayers][maxPlayers]int, seats),
	}
}

func (s *schedule) skipTo(number int) deal {
	for s.dealt+1 < number {
		s.next()
	}
	return s.next()
}

func (s *schedule) next() deal {
	var best []int
	least := math.MaxInt
	for range circleTries {
		circle := s.rng.Perm(s.players)
		if repeats := s.improve(circle); repeats < least {
			best, least = circle, repeats
		}
	}
	for gap := 1; gap < s.seats; gap++ {
		for i, a := range best {
			b, games := best[(i+gap)%s.players], s.seats-gap
			s.sat[gap][a][b] += games
			s.met[a][b] += games
			s.met[b][a] += games
		}
	}
	s.dealt++
	seed := derive(s.master, fmt.Sprint("deal/", s.dealt))
	return deal{number: s.dealt, seed: hex.EncodeToString(seed[:]), seating: roundTheCircle(best, s.places())}
}

// places returns each seat's position on the circle. They are in a row, unless there are
// more seats than players. They then go round the circle again, and are shuffled so that
// no seat can tell which others its own player holds.
func (s *schedule) places() []int {
	if s.seats > s.players {
		return s.rng.Perm(s.seats)
	}
	places := make([]int, s.seats)
	for seat := range places {
		places[seat] = seat
	}
	return places
}

// improve swaps players for as long as that lowers the circle's repeats, which it returns.
func (s *schedule) improve(circle []int) int {
	least := s.repeats(circle)
	for before := math.MaxInt; least < before; {
		before = least
		for i := range circle {
			for j := range i {
				circle[i], circle[j] = circle[j], circle[i]
				if repeats := s.repeats(circle); repeats < least {
					least = repeats
				} else {
					circle[i], circle[j] = circle[j], circle[i]
				}
			}
		}
	}
	return least
}

// repeats weighs how often a circle's neighbours have already met, and in that order.
func (s *schedule) repeats(circle []int) (sum int) {
	for gap := 1; gap < s.seats; gap++ {
		for i, a := range circle {
			b := circle[(i+gap)%s.players]
			sum += (s.seats - gap) * (s.sat[gap][a][b] + s.met[a][b])
		}
	}
	return sum
}
