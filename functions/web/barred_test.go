package web

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

func TestPagesShareOneReadingOfTheBarredNamesForAFewSeconds(t *testing.T) {
	t.Parallel()
	table := newMeteredTable(t)
	r := startRecordedIn(t, table.metered, engine.Spec{Seats: adaAndBo})
	operator := r.operator()
	_, err := operator.Register(t.Context(), operatorKey, "Nova", nil)
	check(t, err)
	r.seating, err = operator.Create(t.Context(), operatorKey, engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Agent: "Nova"}}})
	check(t, err)
	linksNova := func() (bool, float64) {
		table.takeBill()
		return strings.Contains(r.get(""), "/agents/Nova"), table.takeBill().requests
	}
	_, first := linksNova()
	if isLinked, second := linksNova(); !isLinked || second != first-4 {
		t.Errorf("the first page made %v requests and the second %v; linked: %t", first, second, isLinked)
	}
	check(t, operator.Bar(t.Context(), operatorKey, "Nova"))
	r.now = r.now.Add(barredNamesLife)
	if isLinked, _ := linksNova(); isLinked {
		t.Error("the barred agent is still linked")
	}
}
