package players

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

func TestAnAnthropicSeatAsksForItsMemoryToBeCachedAndIsCountedByKind(t *testing.T) {
	var bodies []string
	model := newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bodies = append(bodies, string(body)); r.URL.Path != "/v1/messages" || r.Header.Get("X-Api-Key") != "sk-very-secret" || r.Header.Get("Anthropic-Version") == "" {
			t.Errorf("the request to %s has %v", r.URL, r.Header)
		}
		_, _ = io.WriteString(w, `{"stop_reason":"tool_use","content":[{"type":"thinking","thinking":"Hm."},{"type":"tool_use","input":`+firstChoice(string(body))+`}],
			"usage":{"input_tokens":10,"cache_read_input_tokens":100,"cache_creation_input_tokens":20,"output_tokens":5}}`)
	})
	model.Seat, model.Answer = "anthropic:tiny", AnswerTool
	result, moves := newTable(t).play(model.Config)
	if want := (llm.Usage{Tokens: 405, Input: 390, Cached: 300, CacheWrites: 60, Output: 15}); result.Usage != want || result.Tokens != 405 || moves[0].Note != "Hm." {
		t.Errorf("it counted %+v, and played %+v", result, moves[0])
	}
	var cached []string // The tools, the system and the blocks, as far as the last mark.
	for i, body := range bodies {
		var request struct {
			Tools    json.RawMessage
			System   []struct{ Text string }
			Messages []struct{ Content []object }
		}
		must(0, json.Unmarshal([]byte(body), &request))
		blocks, texts := request.Messages[0].Content, []string{string(request.Tools), request.System[0].Text}
		for _, block := range blocks[:len(blocks)-1] {
			texts = append(texts, block["text"].(string))
		}
		if blocks[len(blocks)-2]["cache_control"] == nil || strings.Count(body, "cache_control") != 2 || !strings.HasPrefix(strings.Join(texts, "\x00"), strings.Join(append(cached, ""), "\x00")) {
			t.Errorf("request %d would miss the cache: %s", i+1, body)
		}
		cached = texts
	}
}

func TestTheSchemaAllowsTheLegalChoicesAndNoOthers(t *testing.T) {
	table := newTable(t, func(spec *engine.Spec) { spec.Game = "d12-poker" })
	var schema jsonschema.Schema
	must(0, json.Unmarshal(must(json.Marshal(moveSchema(must(table.seat(1).View(t.Context())), false).Schema)), &schema))
	resolved := must(schema.Resolve(nil))
	for move, isLegal := range map[string]bool{
		`{"action":"check"}`: true, `{"action":"bet","amount":1}`: true, `{"action":"bet","amount":99}`: true,
		`{"action":"bet","amount":100}`: false, `{"action":"bet"}`: false, `{"action":"call"}`: false, `{"action":"check","die":1}`: false,
	} {
		var answer any
		must(0, json.Unmarshal([]byte(`{"reasoning":"","say":"","move":`+move+`}`), &answer))
		if err := resolved.Validate(answer); (err == nil) != isLegal {
			t.Errorf("%s gave %v", move, err)
		}
	}
}

func TestTheSchemaHasOneBranchForEachAction(t *testing.T) {
	table := newTable(t)
	table.act(1, "check")
	schema := string(must(json.Marshal(moveSchema(must(table.seat(1).View(t.Context())), false).Schema)))
	if strings.Count(schema, `["reroll"]`) != 1 || !strings.Contains(schema, `"enum":[1,2,3]`) {
		t.Errorf("the schema is %s", schema)
	}
}

func TestEachWayOfAnsweringIsAskedForAndPlayed(t *testing.T) {
	for answer, field := range map[string]string{AnswerSchema: `"response_format":{"json_schema"`, AnswerTool: `"tools":[`} {
		model := newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if !strings.Contains(string(body), field) || !strings.Contains(string(body), `"properties":{"reasoning"`) || !strings.Contains(string(body), `"reasoning_effort":"low"`) {
				t.Errorf("--answer %s sent %s", answer, body)
			}
			says(`{"reasoning":"Why not.","move":`+firstChoice(string(body))+`,"say":"Hello.","to":0}`)(w, r)
		})
		model.Answer, model.Extra = answer, object{"reasoning_effort": "low"}
		table := newTable(t)
		if result, moves := table.play(model.Config); result.Illegal != 0 || moves[0].Note != "Why not." || len(table.steps(engine.KindMessage)) != 3 {
			t.Errorf("--answer %s gave %+v and %+v", answer, result, moves)
		}
	}
}
