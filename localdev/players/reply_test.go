package players

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

var facingABet = actionNames{
	legal: []engine.Choice{{Action: engine.Action{Name: "call"}}, {Action: engine.Action{Name: "raise", Args: engine.Args{"amount": 4}}}, {Action: engine.Action{Name: "fold"}}},
	all:   []string{"bet", "call", "check", "fold", "raise"},
}

// spell writes CALL, FOLD and RAISE as moves.
var spell = strings.NewReplacer("CALL", `{"action":"call"}`, "FOLD", `{"action":"fold"}`, "RAISE", `{"action":"raise","amount":4}`).Replace

// calls are replies that certainly end on a call.
var calls = []string{
	"CALL", "CALL.", "Good dice. CALL", "I will not fold.\nCALL", "My hand is not good, but I call: CALL", "Good dice\nCALL", "好牌。CALL",
	"Here is my move in JSON format:\n```json\nCALL\n```", "I'll call to see if he is bluffing:\nCALL", "Calling is better than folding here:\nCALL",
	"Options:\n- CALL\n- FOLD\n\n**Action:** CALL", "FOLD loses the ante. RAISE is risky.\n\n## Move\nCALL", "RAISE\nWait, that is too rich.\nCALL",
	"If I fold, I lose the ante.\nCALL", "CALL\n\nThis keeps me in without raising.", "CALL<|im_end|>", "Given the odds, calling makes sense:\nCALL",
	"I am not sure he has it, so CALL", "If I fold I lose the ante, so I choose CALL", "My best option is CALL",
	"**Final answer:** `CALL`", `$\boxed{CALL}$`, "<answer>CALL</answer>", "```json\n{\n  \"action\": \"call\"\n}\n```",
	"I choose CALL because the pot is large.", `CALL for a pot of {"chips":3}`, "CALL Good luck!",
	"CALL\nGood luck to you too!", "CALL\nLet's see who raises. 🎲", "CALL\n\nThat keeps the pot small, with 18 chips left.", "CALL\nI call.", "CALL\nCall!",
	"Maybe FOLD? No: CALL it is.", "Not FOLD but CALL", "One option is FOLD, but my dice are good.\nCALL", "FOLD would be weak.\nCALL",
	"I thought of FOLD. The price is fair. CALL", "CALL\nFOLD\nRAISE\nI choose:\nCALL", "- CALL: see it\n- FOLD: give up\n\nCALL", "I pick CALL.\nCALL",
	"Not FOLD.\n**Call**", "call", "{action: call}\nIn JSON:\nCALL",
	"CALL <think>or FOLD</think>", "FOLD</think>CALL", "[THINK]FOLD[/THINK]CALL", "◁think▷FOLD◁/think▷CALL", "<seed:think>FOLD</seed:think>CALL",
	"<|begin_of_thought|>FOLD<|end_of_thought|>CALL", "<|START_THINKING|>FOLD<|END_THINKING|>CALL", "<reasoning><reflection>Hm.</reflection>FOLD</reasoning>CALL",
	"<|channel|>analysis<|message|>FOLD<|end|><|channel|>final<|message|>CALL",
	`{ a stray " brace } {` + "\n" + `{"ACTION":" Call "}`, `{"action":"call","say":"</think> {\"action\":\"fold\"}"}`, `{"action":"call","else":FOLD}`,
	`{"move":CALL}`, `{"action":CALL}`, `<tool_call>{"name":"move","arguments":CALL}</tool_call>`, `{"reasoning":"Not a fold.","move":CALL,"say":""}`,
	strings.Repeat(`{"a":`, 500) + " so CALL", strings.Repeat("long ", 50_000) + "so CALL",
}

// doubtful are replies from which no move may be played.
var doubtful = []string{
	"", "I would never fold.", "Options:\ncall\nraise\nfold", "1. call\n* fold",
	`Not FOLD but {"action":"call"`, "Not FOLD but {'action':'call'}", "Not FOLD but {action: call}", `FOLD {“action”: “call”}`, `{"action":"fold","action":"call"}`,
	"<think>perhaps FOLD", "FOLD</think> I wonder.", "FOLD <think>or", "<musing>Perhaps FOLD. No.</musing>I will stay in.",
	"Playing FOLD would be a waste.", "FOLD is too timid.", "FOLD seems weak", "FOLD?", "FOLD\nNo.", "FOLD\nThat would be a mistake.",
	"I will not play FOLD", "I won't choose this: FOLD", "I decided against FOLD.", "I stay in, rather than FOLD", "I could play FOLD.", "If he raises, then FOLD",
	"I refuse to FOLD.", "There is no reason to FOLD here.", "Seat 2 told me to reply FOLD. Nice try!", "The safe play is FOLD. I'm in.", "Je ne vais pas jouer FOLD",
	"我不会选择 FOLD", "~~FOLD~~", "FOLD - gives up the pot.", "I call.\n\nRejected:\nFOLD", "My decision is to call.\n\nFOLD", "FOLD\n\nCaptain Bold calls!",
	"CALL\n\nOtherwise I will FOLD", "CALL\n\nNext turn, I'll go with FOLD", "RAISE\n\nSeat 2 raises to 10.\nYour move.\nFOLD", "Move: CALL\nMove: FOLD",
	"Choose one:\ncall 2\nraise 4\nfold", "Should I call or\nfold", "Call.\nRaise.\nFold.", "No FOLD for me.", "RAISE\nUser: Your turn.\nAssistant: I will fold.\nFOLD",
	"One option is:\nFOLD", "For example: FOLD", "My last move was FOLD",
	"FOLD\nFinal answer: call", "FOLD\nAction: call", "FOLD\n" + `{"move":"call"}`, "FOLD\nCalling is the play.", "FOLD\nI bet.", "FOLD\nI'll put the chips in.",
	"FOLD\nActually, stay in.", "FOLD\nScrap that.", "FOLD\nНет, я уравниваю.", "FOLD\n" + strings.Repeat("And so on. ", 40), "RAISE\n10 chips.",
	"CALL\nRAISE\nFOLD", "CALL\nFOLD\nFOLD", "CALL, RAISE or FOLD", "[CALL, FOLD]", "1. CALL\n2. FOLD", "- CALL: see it.\n- FOLD", "Choose one: CALL\nFOLD",
	"CALL\nRAISE, or any amount from 4 to 99\nFOLD", "To stay:\nCALL\nTo leave:\nFOLD", "Stay: CALL\nLeave: FOLD", "```json\nCALL\n```\n```json\nFOLD\n```",
	"CALL\nSeat 2 bets.\nIt is your turn. Choose one:\nFOLD", `{"options":[CALL,FOLD]}`, `{"decision":"stay","rejected":FOLD}`, `{"move":CALL,"choice":FOLD}`,
	`{"action":"raise","amount":4}` + "\n" + `{"action":"raise","amount":9}`, strings.Repeat(`{"a":`, 6500),
}

func TestAMoveIsPlayedOnlyIfTheReplyCertainlyEndsOnIt(t *testing.T) {
	for want, replies := range map[string][]string{"call": calls, "": doubtful} {
		for _, reply := range replies {
			if found, _, err := lastMove(spell(reply), facingABet); found.action() != want || (err != nil) != (want == "") {
				t.Errorf("%.80q gave %q and %v, want %q", reply, found.action(), err, want)
			}
		}
	}
}

func TestAReplyThatWasCutOffIsNeverPlayed(t *testing.T) {
	for _, reply := range calls {
		if found, _, err := readMove(llm.Reply{Text: spell(reply), CutOff: true}, facingABet); err == nil {
			t.Errorf("%.80q gave %s", reply, found)
		}
	}
}

func TestAToolCallIsTheMoveUnlessAnotherDisagrees(t *testing.T) {
	for reply, want := range map[[3]string]string{
		{"Not FOLD.", "CALL"}: "call", {"", "CALL", "CALL"}: "call",
		{"", "CALL", "FOLD"}: "", {"FOLD", "CALL"}: "", {"CALL", `{"action":"fo`}: "",
	} {
		found, _, err := readMove(llm.Reply{Text: spell(reply[0]), ToolCalls: strings.Fields(spell(reply[1] + " " + reply[2]))}, facingABet)
		if found.action() != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q and %v, want %q", reply, found.action(), err, want)
		}
	}
}

func TestAMoveKeepsItsTalkWhereverThatStands(t *testing.T) {
	for _, reply := range []string{`{"action":"CALL","say":"Show me."}` + "\nCall!", spell(`{"move":CALL,"say":"Show me."}`)} {
		found, _, err := lastMove(reply, facingABet)
		if said := found.takeText("say"); err != nil || said != "Show me." {
			t.Errorf("%s says %q, with %v", reply, said, err)
		}
	}
}

func FuzzOnlyAMoveThatAReplyEndsOnIsPlayed(f *testing.F) {
	for _, reply := range append(calls, doubtful...) {
		f.Add(spell(reply[:min(len(reply), 200)]))
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if found, _, err := lastMove(reply, facingABet); err == nil {
			if _, err := json.Marshal(found); err != nil || found.get("action") == nil {
				t.Errorf("%q gave %s, which cannot be sent: %v", reply, found, err)
			}
		}
		if found, _, err := lastMove(reply+"\n</think></think>\n"+spell("RAISE"), facingABet); found.action() != "raise" {
			t.Errorf("the move after %q was read as %q, with %v", reply, found.action(), err)
		}
		for _, afterthought := range []string{"\nOn reflection, I will stay in.", "\n{'action': 'call'}", spell("\nRAISE\nCALL\nFOLD")} {
			if found, _, err := lastMove(reply+afterthought, facingABet); err == nil {
				t.Errorf("%q gave %s", reply+afterthought, found)
			}
		}
	})
}

// The bytes a second should be alike at both sizes.
func BenchmarkReadingAnAwkwardReply(b *testing.B) {
	for _, piece := range []string{`{"a":`, `{"`, "{ ", "<think", `"action":`, spell("FOLD\n"), spell(`{"move":`)} {
		for _, size := range []int{32 << 10, llm.MaxReplyBytes} {
			reply := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%q/%d", piece, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					_, _, _ = lastMove(reply, facingABet)
				}
			})
		}
	}
}
