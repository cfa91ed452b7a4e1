package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// fewestDeals is how many a verdict needs. With fewer, the spread is too little known.
const fewestDeals = 10

func (r *Result) ranked() []playerStanding {
	return slices.SortedStableFunc(slices.Values(r.Players), func(a, b playerStanding) int { return cmp.Compare(b.Mean, a.Mean) })
}

// compare shares the risk among the pairs, as Bonferroni does.
func (r *Result) compare() (pairs []pairLead) {
	ranked := r.ranked()
	share := risk / float64(len(ranked)*(len(ranked)-1)/2)
	for i, ahead := range ranked {
		for _, behind := range ranked[i+1:] {
			lead := ahead.winnings.less(behind.winnings)
			pair := pairLead{Ahead: ahead.Name, Behind: behind.Name, Lead: lead.mean(), CI95: lead.interval(share)}
			pair.Clear = r.Deals >= fewestDeals && pair.CI95 != nil && pair.CI95[0] > 0
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func (r *Result) verdict() string {
	if r.Deals < fewestDeals {
		return fmt.Sprintf("Cannot tell yet who is ahead: that takes at least %d deals.", fewestDeals)
	}
	if !slices.ContainsFunc(r.Players, func(p playerStanding) bool { return !slices.Equal(p.winnings.byDeal, r.Players[0].winnings.byDeal) }) {
		return "Nobody is ahead: the players came out level on every deal."
	}
	if !slices.ContainsFunc(r.Pairs, func(p pairLead) bool { return p.Clear }) {
		return "Cannot tell yet who is ahead: every gap could be luck. Play more deals."
	}
	var sentences []string
	for _, player := range r.ranked() {
		var beaten, near []string
		for _, pair := range r.Pairs {
			if pair.Ahead == player.Name && pair.Clear {
				beaten = append(beaten, pair.Behind)
			} else if pair.Ahead == player.Name {
				near = append(near, pair.Behind)
			}
		}
		if len(beaten) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s is ahead of %s.", player.Name, list(beaten, "and")))
		}
		if len(near) > 0 {
			sentences = append(sentences, fmt.Sprintf("Cannot tell yet whether %s is ahead of %s.", player.Name, list(near, "or")))
		}
	}
	return strings.Join(sentences, " ")
}

func list(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
