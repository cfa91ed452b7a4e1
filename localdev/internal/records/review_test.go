package records

import (
	"errors"
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine"
)

const calledDown = "check, bet, call, reroll 1, keep, bet, call"

func TestTheCSVHasEachMovesLoss(t *testing.T) {
	record := scripted(t, strongAgainstWeak, 2, calledDown)
	delete(record.Session.Options, "chips") // A record that leaves out a default still replays.
	review, err := Review(catalog, record)
	must(t, err)
	rows, gap := rowsOf(t, record)
	must(t, gap)
	for i, r := range rows {
		want := review.Decisions[i].Loss
		if got, err := strconv.ParseFloat(r["loss"], 64); (err == nil) != (want != nil) || (want != nil && got != *want) {
			t.Errorf("step %s has the loss %q, want %s", r["seq"], r["loss"], show(want))
		}
	}
	if review.Players[1].Loss <= 0 {
		t.Errorf("calling with the worst hand lost nothing: %+v", review.Players)
	}
}

func TestAnUnknownLossIsEmpty(t *testing.T) {
	withheld := scripted(t, strongAgainstWeak, 2, calledDown)
	withheld.Session.Seed, withheld.Session.Dice = nil, nil
	for why, p := range map[string]played{"no seed": {Record: withheld}, "four seats": play(t, "lucky-hand", 3), "no solver": play(t, "d12-poker", 0)} {
		rows, gap := rowsOf(t, p.Record)
		if loss, isThere := rows[0]["loss"]; gap != nil || !isThere || loss != "" {
			t.Errorf("%s: got %v and %v", why, gap, rows[0])
		}
	}
}

func TestOnlyARecordThatReplaysIsReviewed(t *testing.T) {
	record := scripted(t, strongAgainstWeak, 2, calledDown)
	record.Steps[2].Seat = 7
	if _, err := Review(catalog, record); !errors.Is(err, ErrDiffers) {
		t.Errorf("a move by no seat gave %v", err)
	}
	record.Session.Seed = nil
	_, err := Review(catalog, record)
	if refusal, ok := errors.AsType[*engine.Error](err); !ok || refusal.Code != engine.NotReviewable {
		t.Errorf("a withheld seed gave %v", err)
	}
}
