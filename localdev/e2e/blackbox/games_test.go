package blackbox

import (
	"fmt"
	"testing"
)

func playThePublishedGame(t *testing.T) (tb *table, record object) {
	t.Helper()
	record = parsePattern(t, readDoc(t, "engine/games/luckyhand/testdata/nova-silas-vera.json"), nil).(object)
	tb = create(t, encode(object{"game": record["game"], "seats": record["seats"], "dice": record["dice"]}))
	for _, entry := range record["moves"].([]any) {
		move := entry.(object)
		seat := int(move["seat"].(float64))
		delete(move, "seat")
		tb.play(seat, encode(move))
	}
	return tb, record
}

func TestThePublishedGameComesOutAsRecorded(t *testing.T) {
	t.Parallel()
	tb, record := playThePublishedGame(t)
	wantJSON(t, tb.steps(spectator, "hand"), "%s", encode(record["after_each_hand"]))
	tb.view(spectator).has(`{"status":"finished","moves":48,"to_act":[],"deadline":null,"ended_at":"…",
		"seats":[{"score":12,"rank":3},{"score":27,"rank":1},{"score":21,"rank":2}],
		"state":{"phase":"over","last_hand":{"hand":5,"pots":[{"amount":3,"winners":[2]}],"shown":[
			{"seat":1,"dice":[1,6,3],"rank":"high dice"},{"seat":2,"dice":[4,6,1]},{"seat":3,"dice":[5,4,2]}]}}}`)
}

func TestAHandOfD12PokerRunsFromOpeningRollToShowdown(t *testing.T) {
	t.Parallel()
	tb := duel(t, d12, oneHand, `{"dice":{"open/r1/s1":12,"open/r1/s2":1,
		"h1/s1/d1":9,"h1/s1/d2":11,"h1/s1/d3":10,"h1/s2/d1":12,"h1/s2/d2":12,"h1/s2/d3":3}}`)
	tb.play(2, `{"action":"bet","amount":2}`)
	tb.view(1).has(`{"legal_actions":[{"action":"call"},{"action":"raise","amount":4,"min":4,"max":99,"turn":2},{"action":"fold"}]}`)
	tb.play(1, `{"action":"raise","amount":6}`)
	tb.play(2, call).has(`{"to_act":[1,2],"turn":4,"state":{"phase":"reveal1","pot":14}}`)
	tb.play(1, `{"action":"reveal","die":2}`).has(`{"to_act":[2],"turn":4,"legal_actions":[]}`)
	tb.play(2, `{"action":"reveal","die":3}`).has(`{"turn":5,"state":{"phase":"bet2",
		"players":[{"dice":[null,11,null],"revealed":[2]},{"dice":[12,12,3],"revealed":[3]}]}}`)
	tb.checkRound()
	tb.try(1, `{"action":"reveal","die":2}`).wantProblem(422, "illegal_action")
	tb.play(1, `{"action":"reveal","die":1}`)
	tb.play(2, `{"action":"reveal","die":1}`)
	tb.checkRound().has(`{"status":"finished","moves":11,"seats":[{"score":107,"rank":1},{"score":93,"rank":2}]}`)
	wantJSON(t, tb.steps(spectator, "opening", "revealed", "hand"), `[{"kind":"opening"},
		{"picks":[{"seat":1,"die":2,"value":11},{"seat":2,"die":3,"value":3}]},
		{"picks":[{"seat":1,"die":1,"value":9},{"seat":2,"die":1,"value":12}]},
		{"hand":1,"pots":[{"amount":14,"winners":[1]}],"chips":[107,93],"shown":[{"rank":"straight"},{"rank":"pair"}]}]`)
}

func wantChips(t *testing.T, s session, want int) {
	t.Helper()
	total := 0
	for _, seat := range s.Seats {
		total += seat.Score
	}
	wantEqual(t, "chips at the end", total, want)
}

func TestEachHouseBotMovesWithinTheRequestThatMadeItsTurn(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"lucky-hand", "d12-poker"} {
		for _, bot := range []string{"random", "caller", "odds"} {
			t.Run(game+"/"+bot, func(t *testing.T) {
				t.Parallel()
				tb := create(t, fmt.Sprintf(`{"game":%q,"seats":[{"name":"Ada"},{"bot":%q},{"bot":%[2]q}],
					"seed":"bots","options":{"hands":3,"chips":30}}`, game, bot))
				wantChips(t, tb.playOut(passively).session(), 90)
			})
		}
	}
}

func TestATableOfBotsPlaysItselfToTheEnd(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"lucky-hand", "d12-poker"} {
		tb := create(t, fmt.Sprintf(`{"game":%q,"options":{"chips":25},"seats":[{"bot":"odds"},{"bot":"random"},
			{"bot":"caller"},{"bot":"odds"},{"bot":"random"},{"bot":"caller"}]}`, game))
		wantChips(t, tb.created.has(`{"status":"finished","tokens":[]}`).session(), 150)
	}
}

func TestBotsPlayTheLongestGameAndEveryStepIsKept(t *testing.T) {
	t.Parallel()
	tb := create(t, `{"game":"lucky-hand","options":{"hands":200,"chips":1000},
		"seats":[{"bot":"caller"},{"bot":"caller"},{"bot":"caller"}]}`)
	eventually(t, "the game ends", func() bool { return tb.view(spectator).session().Status == "finished" })
	end := tb.view(spectator).has(`{"moves":1800,"state":{"last_hand":{"hand":200}}}`).session()
	wantChips(t, end, 3000)
	wantNoGaps(t, tb.steps(spectator), end.Seq)
	for query, most := range map[string]int{"": 200, "?limit=5000": 1000} {
		page := decode[struct{ Steps []object }](tb.get(spectator, "/steps"+query).want(200))
		if n := len(page.Steps); n == 0 || n > most {
			t.Errorf("steps%s gave %d steps, want 1 to %d", query, n, most)
		}
	}
	// A page of chat costs no more in a long game, even if that leaves it empty.
	tb.get(spectator, "/messages").has(`{"messages":[],"next_after":1000}`)
	tb.get(spectator, "/messages?after=2000").has(`{"messages":[],"next_after":null}`)
}

// Each choice gets a table of its own, brought to the same position.
func TestEveryListedActionIsAcceptedAsItStands(t *testing.T) {
	t.Parallel()
	for name, position := range map[string]struct {
		game    string
		before  []string
		choices string
	}{
		"lucky-hand unopened":     {`{}`, nil, `["check","bet","fold"]`},
		"lucky-hand facing a bet": {`{}`, []string{bet}, `["call","raise","fold"]`},
		"lucky-hand reroll":       {`{}`, []string{check, check}, ""},
		"d12 unopened":            {d12, nil, `["check","bet","fold"]`},
		"d12 facing a bet":        {d12, []string{`{"action":"bet","amount":60}`}, `["call","raise","fold"]`},
		"d12 reveal":              {d12, []string{check, check}, `["reveal","reveal","reveal"]`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			seat := 2 - len(position.before)%2
			for i, count := 0, 1; i < count; i++ {
				tb := duel(t, position.game)
				for n, move := range position.before {
					tb.play(2-n%2, move)
				}
				choices := tb.view(seat).session().LegalActions
				if count = len(choices); position.choices == "" {
					wantEqual(t, "three rerolls and keep", count, 4)
				} else {
					wantJSON(t, column(choices, "action"), "%s", position.choices)
				}
				for range 2 {
					tb.play(seat, encode(choices[i])).has(`{"moves":%d}`, len(position.before)+1)
				}
			}
		})
	}
}
