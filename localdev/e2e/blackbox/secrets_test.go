package blackbox

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// roll works out a die as the rules tell a player to.
func roll(seed, label string, sides uint64) uint64 {
	mac := hmac.New(sha256.New, []byte(seed))
	mac.Write([]byte(label))
	return 1 + binary.BigEndian.Uint64(mac.Sum(nil))%sides
}

func commitment(seed string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(seed)))
}

func TestAnyoneCanCheckAFinishedGameFromItsSeed(t *testing.T) {
	t.Parallel()
	seeds := map[string]bool{}
	for game, sides := range map[string]uint64{"lucky-hand": 6, "d12-poker": 12} {
		tb := duel(t, oneHand, encode(object{"game": game}))
		live := []reply{tb.created, tb.view(1), tb.view(2), tb.get(1, "/steps"), tb.try(1, `{"action":"dance"}`)}
		end := tb.playOut(passively).has(`{"seeded":false}`)
		seed := end.session().Seed
		if !regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString(seed) || seeds[seed] {
			t.Fatalf("the seed %q is not 256 fresh bits", seed)
		}
		seeds[seed] = true
		tb.created.has(`{"commitment":%q}`, commitment(seed))
		for _, r := range live {
			r.hides(seed)
		}
		var hands [2][3]uint64
		for seat := range hands {
			for die := range hands[seat] {
				hands[seat][die] = roll(seed, fmt.Sprintf("h1/s%d/d%d", seat+1, die+1), sides)
			}
		}
		end.has(`{"state":{"last_hand":{"shown":[{"dice":%s},{"dice":%s}]}}}`, encode(hands[0]), encode(hands[1]))
	}
}

func TestAChosenSeedAndFixedDiceDecideTheRollsAndShowOnlyAtTheEnd(t *testing.T) {
	t.Parallel()
	const seed = " Sésame 🎲 "
	tb := duel(t, oneHand, encode(object{"seed": seed, "dice": object{"h1/s2/d1": 4}}))
	tb.created.has(`{"seeded":true,"seed":null,"dice":null,"commitment":%q}`, commitment(seed))
	tb.checkRound()
	tb.play(2, `{"action":"reroll","die":3}`).has(`{"state":{"players":[{},{"dice":[4,%d,%d]}]}}`,
		roll(seed, "h1/s2/d2", 6), roll(seed, "h1/s2/reroll", 6))
	tb.play(1, keep).has(`{"state":{"hand_moves":[{},{},{"seat":2,"action":"reroll","die":3},{}]}}`)
	tb.get(1, "/steps").want(200).hides("Sésame", "h1/s2/d1")
	tb.play(2, fold).has(`{"seed":%q,"dice":{"h1/s2/d1":4}}`, seed)
}

func TestASeedThatIsNotToBeRevealedStaysHiddenForEver(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand, `{"reveal_seed":false,"seed":"sesame","dice":{"h1/s2/d1":4}}`)
	tb.play(2, fold)
	for _, seat := range []int{1, spectator} {
		tb.view(seat).hides("sesame").has(`{"status":"finished","reveal_seed":false,"seed":null,"dice":null,
			"state":{"players":[{},{"dice":[null,null,null]}]}}`)
		tb.get(seat, "/steps").want(200).hides("sesame", "h1/s2/d1")
	}
}

// outsideView is all that Ada and a spectator can fetch, less the id and times.
func outsideView(tb *table) []string {
	tb.t.Helper()
	replies := []reply{tb.try(1, `{"action":"dance"}`)}
	for _, seat := range []int{1, spectator} {
		replies = append(replies, tb.view(seat), tb.get(seat, "/steps").want(200), tb.get(seat, "/transcript").want(200), tb.get(seat, "/review"))
	}
	var bodies []string
	for _, r := range replies {
		bodies = append(bodies, tb.anonymous(r.body))
	}
	return bodies
}

func (tb *table) anonymous(body string) string {
	return timestamp.ReplaceAllString(strings.ReplaceAll(body, tb.id, "ID"), "TIME")
}

func TestOneSeatsDiceChangeNothingThatOthersCanFetch(t *testing.T) {
	t.Parallel()
	const dice = `{"seed":"twins","dice":{"h1/s2/d1":%d,"h1/s2/d2":%d,"h1/s2/d3":%d,"h1/s2/reroll":%d}}`
	twins := []*table{duel(t, fmt.Sprintf(dice, 6, 6, 6, 6)), duel(t, fmt.Sprintf(dice, 1, 2, 4, 5))}
	wantEqual(t, "summary", twins[0].anonymous(encode(twins[0].summary(""))), twins[1].anonymous(encode(twins[1].summary(""))))
	for i, move := range []string{bet, call, `{"action":"reroll","die":1}`, keep, fold} {
		for _, tb := range twins {
			tb.play(2-i%2, move)
		}
		if i%2 == 0 {
			wantEqual(t, "after "+move, outsideView(twins[0]), outsideView(twins[1]))
		}
	}
}

func TestAPickIsHiddenAndItsStepStaysAsServedUntilTheEnd(t *testing.T) {
	t.Parallel()
	tb, twin := duel(t, d12, oneHand, `{"seed":"twins"}`), duel(t, d12, oneHand, `{"seed":"twins"}`)
	for i, each := range []*table{tb, twin} {
		each.checkRound()
		each.play(2, fmt.Sprintf(`{"action":"reveal","die":%d}`, i+1))
	}
	wantEqual(t, "after different picks", outsideView(tb), outsideView(twin))
	wantJSON(t, tb.steps(2, "move")[2], `{"action":{"action":"reveal","die":1}}`)
	wantJSON(t, tb.steps(1, "move")[2], `{"action":{"action":"reveal","die":"<none>"}}`)

	served := tb.steps(spectator)
	tb.play(1, `{"action":"reveal","die":3}`)
	wantEqual(t, "steps already served", tb.steps(spectator)[:len(served)], served)
	tb.play(2, fold)
	wantJSON(t, tb.steps(spectator, "move")[2], `{"action":{"action":"reveal","die":1}}`)
}
