package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Catalog lists the games on offer. When a game's rules change, its earlier
// versions stay in the list, for the sessions that began with them.
type Catalog []Game

// Check returns an error for a list that cannot be served, which names the game at fault.
func (c Catalog) Check() error {
	if len(c) == 0 {
		return errors.New("the list of games is empty")
	}
	for i, game := range c {
		if game == nil {
			return fmt.Errorf("game %d of the list is nil", i+1)
		}
		info := game.Info()
		if _, err := c[:i].Version(info.ID, info.RulesVersion); err == nil {
			return fmt.Errorf("the list has version %d of the game %s twice", info.RulesVersion, Quote(info.ID))
		}
		if fault := info.problem(); fault != "" {
			return fmt.Errorf("the game %s %s", Quote(info.ID), fault)
		}
	}
	return nil
}

func (info Info) problem() string {
	isPlain := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '_' }
	switch {
	case info.ID == "" || strings.ContainsFunc(info.ID, func(r rune) bool { return !isPlain(r) }):
		return "needs an ID of lower-case letters, digits, - and _"
	case info.RulesVersion < 1:
		return "needs a RulesVersion from 1"
	case info.MinSeats < 1 || info.MaxSeats < info.MinSeats || info.MaxSeats > MaxSeats:
		return fmt.Sprintf("has %d to %d seats, and a table has 1 to %d", info.MinSeats, info.MaxSeats, MaxSeats)
	case info.UsualSeats != 0 && info.UsualSeats != info.TableSize():
		return fmt.Sprintf("has %d UsualSeats, but seats %d to %d", info.UsualSeats, info.MinSeats, info.MaxSeats)
	case info.Regular != "" && info.Bot(info.Regular) == nil:
		return "names " + Quote(info.Regular) + " as its Regular, and has no such bot"
	}
	return ""
}

// Newest returns the version of a game that new sessions play, or nil.
func (c Catalog) Newest(id string) Game {
	var newest Game
	for _, game := range c {
		if info := game.Info(); info.ID == id && (newest == nil || info.RulesVersion > newest.Info().RulesVersion) {
			newest = game
		}
	}
	return newest
}

// Find is Newest, with a refusal that names the games on offer.
func (c Catalog) Find(id string) (Game, error) {
	if game := c.Newest(id); game != nil {
		return game, nil
	}
	if id == "" {
		return nil, Errorf(Invalid, `"game" is missing. Choose %s.`, listWithOr(c.IDs()))
	}
	return nil, Errorf(Invalid, "There is no game %s. Choose %s.", Quote(id), listWithOr(c.IDs()))
}

// IDs lists each game once, in the catalog's order.
func (c Catalog) IDs() []string {
	var ids []string
	for _, game := range c {
		if id := game.Info().ID; !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Version returns exactly one version of a game.
func (c Catalog) Version(id string, rulesVersion int) (Game, error) {
	for _, game := range c {
		if info := game.Info(); info.ID == id && info.RulesVersion == rulesVersion {
			return game, nil
		}
	}
	return nil, fmt.Errorf("%w: it lacks version %d of the rules of %s", ErrNewerFormat, rulesVersion, Quote(id))
}
