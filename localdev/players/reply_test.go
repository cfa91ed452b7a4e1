package players

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

var callOrFold = []engine.Choice{{Action: engine.Action{Name: "call"}}, {Action: engine.Action{Name: "fold"}}}

// replies maps a reply to its move, or to "" if it must be asked for again.
var replies = map[string]string{
	`{"action":"call"}`: "call",
	`Maybe {"action":"fold"}? No: {"action":"call"} it is.`:     "call",
	"```json\n{\n  \"action\": \"call\"\n}\n```":                "call",
	`{ a stray " brace } { {"ACTION":"call"} } {`:               "call",
	`{"action":"call"} <think>or {"action":"fold"}</think>`:     "call",
	`{"action":"fold"}</think>{"action":"call"}`:                "call",
	`{"action":"call","say":"</think> {\"action\":\"fold\"}"}`:  "call",
	`{"action":"call","else":{"action":"fold"}}`:                "call",
	`{"move":{"action":"call"}}`:                                "call",
	`{"action":{"action":"call"}}`:                              "call",
	`{"action":"call"} for a pot of {"chips":3}`:                "call",
	"Not {\"action\":\"fold\"}.\n**Call**":                      "call",
	strings.Repeat(`{"a":`, 500) + ` so {"action":"call"}`:      "call",
	strings.Repeat("long ", maxReply) + ` so {"action":"call"}`: "call",
	`Not {"action":"fold"} but {"action":"call"`:                "",
	`Not {"action":"fold"} but {'action':'call'}`:               "",
	`Not {"action":"fold"} but {action: call}`:                  "",
	`{"action":"fold","action":"call"}`:                         "",
	`<think>perhaps {"action":"fold"}`:                          "",
	`{"action":"fold"}</think> I wonder.`:                       "",
	`I would never fold.`:                                       "",
	``:                                                          "",
}

func TestAReplysMoveIsItsLast(t *testing.T) {
	for reply, want := range replies {
		found, _, err := lastMove(reply, callOrFold)
		if got := found.takeText("action"); got != want || (err != nil) != (want == "") {
			t.Errorf("%.80q gave %q and %v, want %q", reply, got, err, want)
		}
	}
}

func TestALastLineThatRepeatsTheMoveKeepsItsFields(t *testing.T) {
	found, _, err := lastMove(`{"action":"CALL","say":"Show me."}`+"\nCall!", callOrFold)
	if said := found.takeText("say"); err != nil || said != "Show me." {
		t.Errorf("it says %q, with %v", said, err)
	}
}

func FuzzAMoveIsFoundAfterAnyThoughts(f *testing.F) {
	for reply := range replies {
		f.Add(reply[:min(len(reply), 200)])
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if found, _, err := lastMove(reply, callOrFold); err == nil {
			if _, err := json.Marshal(found); err != nil || found.get("action") == nil {
				t.Errorf("%q gave %s, which cannot be sent: %v", reply, found, err)
			}
		}
		found, _, err := lastMove(reply+"\n</think>\n"+`{"action":"raise"}`, callOrFold)
		if got := found.takeText("action"); got != "raise" {
			t.Errorf("the move after %q was read as %q, with %v", reply, got, err)
		}
	})
}
