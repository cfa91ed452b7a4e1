package storetest

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine/arena"
)

var listRules = []rule{
	{"ListReturnsWholeListingsNewestFirst", func(s subject) {
		older, newer := finished("b", 4), listing("a", 2)
		newer.CreatedAt, newer.Agents = at(1), []string{"nova"}
		s.open(newer, at(0))
		s.open(older, at(0))
		s.eventually("the list", func() any { return s.list(everything()) }, []arena.Listing{newer, older})
	}},
	{"EveryFilterPagesThroughEqualTimes", func(s subject) {
		newestFirst := s.openAssortment()
		for _, filter := range assortedFilters() {
			var want []string
			for _, l := range newestFirst {
				if matches(filter, l) {
					want = append(want, l.ID)
				}
			}
			for _, filter.Limit = range []int{4, 100} {
				s.wantList(filter, want...)
			}
		}
	}},
	{"APageMayBeginWhereNoListingIs", func(s subject) {
		s.open(listing("a", 1), at(0))
		s.open(listing("c", 1), at(0))
		filter := everything()
		filter.Before = arena.Position{CreatedAt: at(0), ID: "b"}
		s.wantList(filter, "a")
		filter.Before.CreatedAt = at(1)
		s.wantList(filter, "c", "a")
	}},
	{"ListsFollowJoinsAndChangesOfStatus", func(s subject) {
		l := listing("a", 1)
		l.Agents = []string{"nova"}
		s.open(l, at(0))
		l.Seq, l.Agents = 2, []string{"nova", "vera"}
		s.ok(s.store.Update(s.Context(), l))
		s.wantListedOnlyAs(l, "finished")
		l.Seq, l.Status = 3, "finished"
		s.ok(s.store.Retire(s.Context(), l))
		s.wantListedOnlyAs(l, "active")
	}},
}

func everything() arena.Filter {
	return arena.Filter{Games: []string{"chess", "go"}, Statuses: []string{"active", "finished"}, Limit: 100}
}

// openAssortment stores every mix of keys, five to a millisecond, and returns them newest first.
func (s subject) openAssortment() (all []arena.Listing) {
	for i := range 48 {
		l := listing(fmt.Sprintf("%c%d", 'a'+i%5, i), 1)
		l.CreatedAt = at(i / 5)
		l.Game = []string{"chess", "go"}[i%2]
		l.Status = []string{"active", "finished"}[i/2%2]
		l.Listed = i%3 != 0
		l.Agents = [][]string{nil, {"nova"}, {"nov"}, {"vera", "nova"}}[i/4%4]
		s.open(l, at(0))
		all = append(all, l)
	}
	slices.Reverse(all)
	return all
}

func assortedFilters() (filters []arena.Filter) {
	for _, games := range [][]string{{"go"}, {"chess", "go", "unplayed"}} {
		for _, statuses := range [][]string{{"active"}, {"finished", "active"}} {
			for _, agent := range []string{"", "nova", "nov", "nobody"} {
				for _, unlisted := range []bool{false, true} {
					filters = append(filters, arena.Filter{Games: games, Statuses: statuses, Agent: agent, Unlisted: unlisted})
				}
			}
		}
	}
	return filters
}

func matches(filter arena.Filter, l arena.Listing) bool {
	if !slices.Contains(filter.Games, l.Game) || !slices.Contains(filter.Statuses, l.Status) {
		return false
	}
	if filter.Agent == "" {
		return l.Listed
	}
	return slices.Contains(l.Agents, filter.Agent) && (l.Listed || filter.Unlisted)
}

// wantListedOnlyAs looks for a listing, in everyone's list and in its agents',
// under its own status and not under another.
func (s subject) wantListedOnlyAs(l arena.Listing, otherStatus string) {
	s.Helper()
	for _, agent := range append([]string{""}, l.Agents...) {
		filter := arena.Filter{Games: []string{l.Game}, Statuses: []string{l.Status}, Agent: agent, Limit: 10}
		s.eventually("the list of "+agent, func() any { return s.list(filter) }, []arena.Listing{l})
		filter.Statuses = []string{otherStatus}
		s.wantList(filter)
	}
}

func (s subject) list(filter arena.Filter) []arena.Listing {
	s.Helper()
	page, err := s.store.List(s.Context(), filter)
	s.ok(err)
	if len(page) > filter.Limit {
		s.Fatalf("got %d listings for %+v", len(page), filter)
	}
	return page
}

// wantList reads pages until one is short.
func (s subject) wantList(filter arena.Filter, want ...string) {
	s.Helper()
	s.eventually(fmt.Sprintf("the list for %+v", filter), func() any {
		var ids []string
		for next := filter; ; {
			page := s.list(next)
			for _, l := range page {
				ids, next.Before = append(ids, l.ID), arena.Position{CreatedAt: l.CreatedAt, ID: l.ID}
			}
			if len(page) < filter.Limit || len(ids) > len(want) {
				return ids
			}
		}
	}, want)
}
