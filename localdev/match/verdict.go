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
func (r *Result) compare() []pairLead {
	ranked, pairs := r.ranked(), []pairLead{}
	share := risk / float64(len(ranked)*(len(ranked)-1)/2)
	for i, ahead := range ranked {
		for _, behind := range ranked[i+1:] {
			pair := pairLead{Ahead: ahead.Name, Behind: behind.Name}
			pair.Lead, pair.CI95 = ahead.leadOver(behind, share)
			pair.Clear = r.Deals >= fewestDeals && pair.CI95 != nil && pair.CI95[0] > 0
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func (s playerStanding) leadOver(other playerStanding, risk float64) (float64, *[2]float64) {
	if s.ExamStanding != nil {
		return s.Mean - other.Mean, other.losses.excessOver(s.losses, risk)
	}
	lead := s.winnings.less(other.winnings)
	return lead.mean(), lead.interval(risk)
}

func (r *Result) verdict() string {
	if len(r.Players) == 1 {
		return r.verdictAlone()
	}
	deal := r.kind().deal
	if r.Deals < fewestDeals {
		return fmt.Sprintf("Cannot tell yet who is ahead: that takes at least %s.", count(fewestDeals, deal))
	}
	if !slices.ContainsFunc(r.Players, func(p playerStanding) bool { return !slices.Equal(p.winnings.byDeal, r.Players[0].winnings.byDeal) }) {
		return "Nobody is ahead: the players came out level on every " + deal + "."
	}
	if !slices.ContainsFunc(r.Pairs, func(p pairLead) bool { return p.Clear }) {
		return "Cannot tell yet who is ahead: every gap could be luck. Play more " + deal + "s."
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
