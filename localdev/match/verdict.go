package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// fewestDeals is how many a verdict needs. With fewer, the spread is too little known.
const fewestDeals = 10

// mostNamed is the largest field whose verdict names every pair.
const mostNamed = 3

// ranked returns the players, best first.
func (r *Result) ranked() []playerStanding {
	return slices.SortedStableFunc(slices.Values(r.Players), func(a, b playerStanding) int { return cmp.Compare(b.Mean, a.Mean) })
}

// compare returns every pair's lead. It divides the risk among the pairs (Bonferroni's
// correction), so that all their intervals hold together.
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
	if r.clearPairs() == 0 {
		return "Cannot tell yet who is ahead: every gap could be luck. Play more " + deal + "s."
	}
	if len(r.Players) > mostNamed {
		return r.verdictInBrief()
	}
	var sentences []string
	for _, player := range r.ranked() {
		beaten, near := r.below(player)
		if len(beaten) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s is ahead of %s.", player.Name, joinWords(beaten, "and")))
		}
		if len(near) > 0 {
			sentences = append(sentences, fmt.Sprintf("Cannot tell yet whether %s is ahead of %s.", player.Name, joinWords(near, "or")))
		}
	}
	return strings.Join(sentences, " ")
}

// verdictInBrief speaks only of the leader, as a large field has too many pairs to read.
func (r *Result) verdictInBrief() string {
	leader := r.ranked()[0]
	var lead string
	switch beaten, near := r.below(leader); {
	case len(near) == 0:
		lead = fmt.Sprintf("%s is ahead of all %d others.", leader.Name, len(beaten))
	case len(beaten) == 0:
		lead = leader.Name + " has the best mean, but its leads could all be luck."
	case len(near) < mostNamed:
		lead = fmt.Sprintf("%s is ahead of %d of the %d others. Cannot tell yet whether it is ahead of %s.", leader.Name, len(beaten), len(r.Players)-1, joinWords(near, "or"))
	default:
		lead = fmt.Sprintf("%s is ahead of %d of the %d others. Cannot tell yet whether it is ahead of the rest.", leader.Name, len(beaten), len(r.Players)-1)
	}
	return fmt.Sprintf("%s The gap is more than luck in %d of the %d pairs.", lead, r.clearPairs(), len(r.Pairs))
}

func (r *Result) clearPairs() (count int) {
	for _, pair := range r.Pairs {
		if pair.Clear {
			count++
		}
	}
	return count
}

// below returns those who rank below a player: first those whom it clearly leads, and then
// the rest.
func (r *Result) below(player playerStanding) (beaten, near []string) {
	for _, pair := range r.Pairs {
		if pair.Ahead == player.Name && pair.Clear {
			beaten = append(beaten, pair.Behind)
		} else if pair.Ahead == player.Name {
			near = append(near, pair.Behind)
		}
	}
	return beaten, near
}

// placesBehind names those whom a player clearly leads, as in "places 3 and 5 to 9", or is empty.
func (r *Result) placesBehind(player playerStanding) string {
	beaten, _ := r.below(player)
	ranked := r.ranked()
	isBeaten := func(place int) bool { return place <= len(ranked) && slices.Contains(beaten, ranked[place-1].Name) }
	var runs []string
	for place := 1; place <= len(ranked); place++ {
		if !isBeaten(place) {
			continue
		}
		first := place
		for isBeaten(place + 1) {
			place++
		}
		if place == first {
			runs = append(runs, fmt.Sprint(first))
		} else {
			runs = append(runs, fmt.Sprint(first, " to ", place))
		}
	}
	switch len(beaten) {
	case 0:
		return ""
	case 1:
		return "place " + runs[0]
	}
	return "places " + joinWords(runs, "and")
}

// verdictAlone returns the verdict of an exam that only one player sat.
func (r *Result) verdictAlone() string {
	p, f := r.Players[0], r.figures()
	return fmt.Sprintf("%s scores %s %s %s against bot:%s (95%% interval: %s).", p.Name, f.Number(p.Mean), f.Unit, f.Per, r.Solver, f.Span(p.CI95))
}
