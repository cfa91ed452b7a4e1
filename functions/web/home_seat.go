package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// Bots lists a game's own house bots, which play it best, before the common ones.
// The first is the form's default.
func (homePage) Bots(info engine.Info) []string {
	common := slices.DeleteFunc(info.BotNames(), func(name string) bool { return info.Bots[name] != nil })
	own := slices.Sorted(maps.Keys(info.Bots))
	if at := slices.Index(own, info.Regular); at > 0 {
		own[0], own[at] = own[at], own[0]
	}
	return append(own, common...)
}

// Opponents names the bots that fill the game's usual table, but for one seat.
func (p homePage) Opponents(info engine.Info) []string {
	return slices.Repeat(p.Bots(info)[:1], info.TableSize()-1)
}

// OptionLabel turns an option's name, such as time_limit, into words.
func (homePage) OptionLabel(name string) string { return strings.ReplaceAll(name, "_", " ") }
