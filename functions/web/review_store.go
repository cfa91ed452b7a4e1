package web

import (
	"context"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// A long record's review is stored as its totals, and as the grades of each run of
// stepsPerPart steps, so that a page reads only the grades that it shows.
const (
	stepsPerPart = 500
	totalsName   = derivedVersion + "review"
)

func partOf(seq int) int { return (seq - 1) / stepsPerPart }

func partName(part int) string { return totalsName + "/" + strconv.Itoa(part) }

func storeReview(ctx context.Context, history *arena.History, review *recordReview) {
	parts := make([][]engine.Decision, partOf(review.LastMove)+1)
	for _, decision := range review.decisions {
		parts[partOf(decision.Seq)] = append(parts[partOf(decision.Seq)], decision)
	}
	for part, decisions := range parts {
		history.StoreDerived(ctx, partName(part), decisions)
	}
	history.StoreDerived(ctx, totalsName, review)
}

// loadReview returns nil unless the totals, and the grades of the steps shown, are all stored.
func loadReview(ctx context.Context, history *arena.History, shown []stepRange) (*recordReview, error) {
	var review recordReview
	if found, err := history.LoadDerived(ctx, totalsName, &review); !found {
		return nil, err
	}
	for i := range review.Players {
		review.Players[i].Who = history.View.Seats[i]
	}
	for part := range partOf(review.LastMove) + 1 {
		if !slices.ContainsFunc(shown, func(steps stepRange) bool { return partOf(steps.first) <= part && part <= partOf(steps.last) }) {
			continue
		}
		var decisions []engine.Decision
		if found, err := history.LoadDerived(ctx, partName(part), &decisions); !found {
			return nil, err
		}
		review.decisions = append(review.decisions, decisions...)
	}
	return &review, nil
}
