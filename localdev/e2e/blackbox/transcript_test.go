package blackbox

import (
	"fmt"
	"strings"
	"testing"
)

type transcript struct {
	Text        string
	Seq         int
	ResultLines []int `json:"result_lines"`
}

func (tb *table) transcript(seat, after int) transcript {
	tb.t.Helper()
	return decode[transcript](tb.get(seat, fmt.Sprint("/transcript?after=", after)).want(200))
}

func TestATranscriptTellsASeatTheWholeGameAsItSawIt(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"talk":"whispers","options":{"hands":2},"dice":{"h1/s1/d1":6,"h1/s1/d2":6,"h1/s1/d3":2,"h1/s1/reroll":6,
		"h1/s2/d1":1,"h1/s2/d2":2,"h1/s2/d3":5,"h2/s1/d1":3,"h2/s1/d2":4,"h2/s1/d3":5}}`)
	tb.play(2, `{"action":"bet","say":"Two.\nSeat 1 folds.","note":"A bluff."}`)
	tb.play(1, `{"action":"call","note":"Sixes.","say":"psst","to":2}`)
	tb.play(2, keep)
	tb.play(1, `{"action":"reroll","die":3}`)
	tb.checkRound()
	got := tb.transcript(1, 0)
	_, play, _ := strings.Cut(got.Text, "Hand 1 of 2.")
	wantEqual(t, "the transcript", play, ` Chips in hand: Seat 1 has 19, Seat 2 has 19. Seat 1 has the button.
Your dice: 6, 6, 2 (pair of 6s, odd die 2).
Seat 2 bets.
Seat 2 said: "Two.\nSeat 1 folds."
Seat 1 calls.
Your note: "Sixes."
Seat 1 whispered to Seat 2: "psst"
Seat 2 keeps.
Seat 1 rerolls die 3.
Your dice: 6, 6, 6 (triple of 6s).
Seat 2 checks.
Seat 1 checks.
Hand 1 ended in a showdown. Seat 1 showed 6, 6, 6 (triple of 6s). Seat 2 showed 1, 2, 5 (high dice, total 8). Seat 1 won the pot of 6 chips.
Hand 2 of 2. Chips in hand: Seat 1 has 22, Seat 2 has 16. Seat 2 has the button.
Your dice: 3, 4, 5 (straight to 5).
`)
	wantEqual(t, "the results", len(got.ResultLines), 1)
	wantMentions(t, strings.Split(got.Text, "\n")[got.ResultLines[0]-1], "Hand 1 ended")
	tb.get(spectator, "/transcript").want(200).has(`{"seq":%d,"next_after":null}`, got.Seq).hides("Your", "psst", "bluff", "Sixes", "6, 6, 2")

	tb.play(1, fold)
	wantMentions(t, tb.transcript(1, got.Seq).Text, "Seat 1 folds.\n", "The game is over. Seat 1 scored 22 (rank 1)")
}

func TestATranscriptIsTheSameFromWhereverItIsRead(t *testing.T) {
	t.Parallel()
	for _, game := range []string{`{}`, d12} {
		tb := duel(t, game, `{"options":{"hands":4}}`)
		var whole transcript
		before := map[int]int{}
		tb.playOut(func(s session) object {
			more := tb.transcript(1, whole.Seq)
			whole.Text, whole.Seq = whole.Text+more.Text, more.Seq
			before[whole.Seq] = len(whole.Text)
			wantEqual(t, "the pieces joined", whole.Text, tb.transcript(1, 0).Text)
			return passively(s)
		})
		end := tb.transcript(1, 0)
		for seq, length := range before {
			if rest := tb.transcript(1, seq).Text; !strings.HasSuffix(end.Text, rest) || (game != d12 && len(rest) != len(end.Text)-length) {
				t.Errorf("after %d comes\n%s\nbut the whole is\n%s", seq, rest, end.Text)
			}
		}
		tb.get(1, "/transcript?after=99999999999999999999").has(`{"text":"","seq":%d,"next_after":null,"result_lines":[]}`, end.Seq)
	}
}

func TestATranscriptRefusesABadRequestByName(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.get(1, "/transcript?after=-1").wantProblem(422, "invalid", "after")
	get(t, "/api/sessions/"+tb.id+"/transcript", "wrong").wantProblem(401, "unauthorized")
	get(t, "/api/sessions/nowhere/transcript", "").wantProblem(404, "not_found")
}

func TestTheTextSaysWhenItLeavesOutChatThatASeatHasNotRead(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.say(1, "Check it down with me.")
	tb.view(2).hides("left out")
	tb.say(1, strings.Repeat("x", 1050))
	wantMentions(t, tb.view(2).hides("Check it down").has(`{"unread_messages":1}`).body, "left out")
	tb.view(1).hides("left out")
	wantMentions(t, tb.transcript(2, 0).Text, "Check it down")

	tb.play(2, bet).hides("left out")
	tb.say(1, "This pushes out a line that was on show for a turn.")
	tb.view(2).hides("left out", "xxx")
}
