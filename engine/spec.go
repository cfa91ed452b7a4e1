package engine

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"
)

// Spec asks for a session. What it leaves out takes the default.
type Spec struct {
	Game        string         `json:"game" example:"lucky-hand"`
	Seats       []SeatSpec     `json:"seats" minItems:"1"`
	Title       string         `json:"title,omitempty" maxLength:"80" doc:"What lists and pages call the session."`
	Options     map[string]int `json:"options,omitempty" doc:"The game's own settings."`
	TurnSeconds *int           `json:"turn_seconds,omitempty" minimum:"1" maximum:"604800" default:"60"`
	JoinSeconds *int           `json:"join_seconds,omitempty" minimum:"1" maximum:"604800" default:"600" doc:"How long open seats wait."`
	Talk        Talk           `json:"talk,omitempty" enum:"public,whispers,none" default:"public"`
	Listed      *bool          `json:"listed,omitempty" default:"true" doc:"False keeps the session out of public lists."`
	RevealSeed  *bool          `json:"reveal_seed,omitempty" default:"true" doc:"False hides the seed and fixed dice for ever."`
	Seed        *string        `json:"seed,omitempty" minLength:"1" maxLength:"256" doc:"Fixes every roll, and marks the session seeded."`
	Dice        map[string]int `json:"dice,omitempty" maxProperties:"500" doc:"Fixes rolls by label, and marks the session seeded."`
	Token       *string        `json:"token,omitempty" minLength:"32" maxLength:"512" doc:"Your own choice of token for the one named seat, which makes the request safe to repeat."`
}

// SeatSpec is a named player, a house bot, a seat left open, or one kept for a
// registered agent.
type SeatSpec struct {
	Name string `json:"name,omitempty" maxLength:"40"`
	Bot  string `json:"bot,omitempty"`
	Open bool   `json:"open,omitempty"`

	Agent string `json:"agent,omitempty" maxLength:"40" doc:"A registered agent, which is invited. The seat is open, and only that agent's key can join it."`
}

const (
	defaultTurnSeconds = 60
	defaultJoinSeconds = 600
	maxSeconds         = 7 * 24 * 60 * 60
	maxSeedLength      = 256
	maxFixedRolls      = 500
)

func resolveSeconds(field string, given *int, fallback int) (int, error) {
	if given == nil {
		return fallback, nil
	}
	if *given < 1 || *given > maxSeconds {
		return 0, Errorf(Invalid, "%q must be from 1 to %d, not %d.", field, maxSeconds, *given)
	}
	return *given, nil
}

func resolveTalk(given Talk) (Talk, error) {
	talk := cmp.Or(given, TalkPublic)
	if talk != TalkPublic && talk != TalkWhispers && talk != TalkNone {
		return "", Errorf(Invalid, `"talk" must be public, whispers or none, not %s.`, Quote(string(given)))
	}
	return talk, nil
}

func resolveOptions(info Info, given map[string]int) (map[string]int, error) {
	options := make(map[string]int, len(info.Options))
	for name, option := range info.Options {
		options[name] = option.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		option, known := info.Options[name]
		switch value := given[name]; {
		case len(info.Options) == 0:
			return nil, Errorf(Invalid, "%s has no option %s, nor any other.", info.ID, Quote(name))
		case !known:
			return nil, Errorf(Invalid, "%s has no option %s. Use %s.", info.ID, Quote(name), listWithOr(slices.Sorted(maps.Keys(info.Options))))
		case value < option.Min || value > option.Max:
			return nil, Errorf(Invalid, "The option %q must be from %d to %d, not %d.", name, option.Min, option.Max, value)
		}
		options[name] = given[name]
	}
	return options, nil
}

func checkSeed(seed *string) error {
	if seed != nil && (*seed == "" || utf8.RuneCountInString(*seed) > maxSeedLength) {
		return Errorf(Invalid, `"seed" must be 1 to %d characters. Leave it out for fair dice.`, maxSeedLength)
	}
	return nil
}

func checkDice(game Game, seats int, options, fixed map[string]int) error {
	if len(fixed) > maxFixedRolls {
		return Errorf(Invalid, `"dice" fixes %d rolls, and the limit is %d.`, len(fixed), maxFixedRolls)
	}
	labelOf := map[Roll]string{} // By deck and card.
	for _, label := range slices.Sorted(maps.Keys(fixed)) {
		sides := 0
		if roller, ok := game.(Roller); ok {
			sides = roller.Sides(label, seats, options)
		}
		if sides == 0 {
			return Errorf(Invalid, `"dice" names %s, which is not a roll in %s with these seats and options.`, Quote(label), game.Info().ID)
		}
		if value := fixed[label]; value < 1 || value > sides {
			return Errorf(Invalid, `The roll %s in "dice" must be from 1 to %d, not %d.`, Quote(label), sides, value)
		}
		if dealer, ok := game.(Dealer); ok && dealer.Deck(label) != "" {
			card := Roll{Deck: dealer.Deck(label), Value: fixed[label]}
			if other, isTaken := labelOf[card]; isTaken {
				return Errorf(Invalid, `"dice" gives the card %d to both %s and %s, and the deck has only one.`, card.Value, Quote(other), Quote(label))
			}
			labelOf[card] = label
		}
	}
	return nil
}

func resolveSeats(info Info, specs []SeatSpec) ([]seat, error) {
	if len(specs) < info.MinSeats || len(specs) > info.MaxSeats {
		return nil, Errorf(Invalid, `%s needs %d to %d "seats", not %d.`, info.ID, info.MinSeats, info.MaxSeats, len(specs))
	}
	seats := make([]seat, len(specs))
	for i, spec := range specs {
		if err := checkSeat(info, i+1, spec); err != nil {
			return nil, err
		}
		if name := cmp.Or(spec.Name, spec.Agent); name != "" && nameTaken(seats, name) {
			return nil, Errorf(Invalid, "Two seats have the name %s. Give each its own.", Quote(name))
		}
		seats[i] = seat{Name: spec.Name, Bot: spec.Bot, Reserved: spec.Agent}
	}
	for i := range seats {
		if seats[i].Bot != "" && seats[i].Name == "" {
			seats[i].Name = freeName(seats, seats[i].Bot)
		}
	}
	return seats, nil
}

func checkSeat(info Info, number int, spec SeatSpec) error {
	switch taken := spec.Name != "" || spec.Bot != ""; {
	case spec.Agent != "" && taken:
		return Errorf(Invalid, `Seat %d is kept for an "agent", so it cannot also have a "name" or a "bot".`, number)
	case spec.Agent != "":
		return checkName(spec.Agent)
	case spec.Open && taken:
		return Errorf(Invalid, `Seat %d is "open", so it cannot also have a "name" or a "bot".`, number)
	case !spec.Open && !taken:
		return Errorf(Invalid, `Seat %d needs a "name", a "bot", an "agent" or "open": true.`, number)
	case spec.Bot != "" && info.Bot(spec.Bot) == nil:
		return Errorf(Invalid, "%s has no bot %s. Choose %s.", info.ID, Quote(spec.Bot), listWithOr(info.BotNames()))
	case spec.Name != "":
		return checkName(spec.Name)
	}
	return nil
}
