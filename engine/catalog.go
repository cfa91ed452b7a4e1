package engine

import (
	"fmt"
	"slices"
)

// Catalog lists the games on offer. When a game's rules change, its earlier
// versions stay in the list, for the sessions that began with them.
type Catalog []Game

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
		return nil, Errorf(Invalid, `"game" is missing. Choose %s.`, either(c.IDs()))
	}
	return nil, Errorf(Invalid, "There is no game %s. Choose %s.", Quote(id), either(c.IDs()))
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
