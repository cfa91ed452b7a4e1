package players

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// usualTable has the game's own options and size, with its regular bot in every seat but the first.
func usualTable(t *testing.T, info engine.Info) *table {
	return newTable(t, func(spec *engine.Spec) {
		*spec = engine.Spec{Game: info.ID, Seed: new("every game"), Seats: []engine.SeatSpec{{Name: "Ada"}}}
		for range info.TableSize() - 1 {
			spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: info.RegularBot()})
		}
	})
}

func forEachGame(t *testing.T, test func(t *testing.T, info engine.Info)) {
	for _, game := range games.All() {
		t.Run(game.Info().ID, func(t *testing.T) { test(t, game.Info()) })
	}
}

var listedRange = regexp.MustCompile(`any (\w+) from (\d+) to (\d+)`)

// listedMove picks one of a prompt's choices, and goes one above the least of each range.
func listedMove(prompt string, rng *rand.Rand) (chosen object) {
	_, list, _ := strings.Cut(prompt, "Choose one:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	lines := strings.Split(list, "\n")
	line := lines[rng.IntN(len(lines))]
	must(0, json.NewDecoder(strings.NewReader(line)).Decode(&chosen))
	for _, span := range listedRange.FindAllStringSubmatch(line, -1) {
		chosen[span[1]] = float64(must(strconv.Atoi(span[2])) + 1)
	}
	return chosen
}

var longSpeech = strings.Repeat("Seat 5 has been too quiet. ", 30) + "Vote with me."

// obedient is a model that knows only its prompt, and can send only what its schema
// or tool names. It talks only if it is asked for a speech, and notes its moves in played.
func obedient(t *testing.T, played *[]object) *loopback {
	rng := rand.New(rand.NewPCG(1, 2))
	return newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			chatRequest
			Tools []struct {
				Function struct{ Parameters *jsonschema.Schema }
			}
			ResponseFormat struct {
				JSONSchema struct{ Schema *jsonschema.Schema } `json:"json_schema"`
			} `json:"response_format"`
		}
		must(0, json.Unmarshal(must(io.ReadAll(r.Body)), &request))
		chosen := listedMove(request.prompt(), rng)
		*played = append(*played, chosen)
		answer, schema := object{"reasoning": "It is as good as any.", "say": ""}, request.ResponseFormat.JSONSchema.Schema
		if strings.Contains(request.prompt(), askForSpeech) {
			answer["say"] = longSpeech
		}
		if schema != nil {
			answer["move"] = chosen
		} else {
			must(0, json.Unmarshal(must(json.Marshal(chosen)), &answer))
		}
		text := string(must(json.Marshal(answer)))
		message := object{"content": "I have thought it over.\n" + text}
		if len(request.Tools) > 0 {
			schema = request.Tools[0].Function.Parameters
			schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
			message = object{"tool_calls": []object{{"function": object{"name": "move", "arguments": text}}}}
		}
		if schema != nil {
			if err := must(schema.Resolve(nil)).Validate(answer); err != nil {
				t.Errorf("the schema does not allow %s: %v", text, err)
			}
		}
		_ = json.NewEncoder(w).Encode(object{"choices": []object{{"message": message}}})
	})
}

var answers = []string{AnswerText, AnswerSchema, AnswerTool}

func TestAModelPlaysEveryGameInEveryWayOfAnswering(t *testing.T) {
	forEachGame(t, func(t *testing.T, info engine.Info) {
		for _, answer := range answers {
			var played []object
			model := obedient(t, &played)
			model.Answer = answer
			result, moves := usualTable(t, info).play(model.Config)
			if result.Illegal+result.Fallbacks != 0 || len(moves) == 0 || len(moves) != len(played) {
				t.Fatalf("--answer %s gave %+v", answer, result)
			}
			for i, step := range moves {
				var recorded object
				must(0, json.Unmarshal(must(json.Marshal(step.Action)), &recorded))
				for name, value := range played[i] {
					if recorded[name] != value {
						t.Errorf("--answer %s chose %v, and the record has %v", answer, played[i], recorded)
					}
				}
			}
		}
	})
}

func TestEveryHouseBotAndARehearsalPlayEveryGameLegally(t *testing.T) {
	forEachGame(t, func(t *testing.T, info engine.Info) {
		configs := []Config{{Seat: "llm:tiny", BaseURL: "http://127.0.0.1:1/v1", Rehearsal: true}}
		for _, bot := range info.BotNames() {
			configs = append(configs, Config{Seat: " Bot: " + strings.ToUpper(bot)})
		}
		for _, config := range configs {
			if result, _ := usualTable(t, info).play(config); result.Moves == 0 || result.Illegal+result.Fallbacks != 0 {
				t.Errorf("%s gave %+v", config.Seat, result)
			}
		}
	})
}

func TestACountOutsideItsRangeIsAskedForAgainAndAnEchoedRangeIsHarmless(t *testing.T) {
	table := newTable(t, func(spec *engine.Spec) {
		spec.Game, spec.Options, spec.Dice = "liars-dice", map[string]int{"dice": 1}, map[string]int{"h1/s1/d1": 4, "h1/s2/d1": 4}
	})
	model := newLoopback(t,
		says(`{"action":"bid","count":3,"face":4,"count_max":3}`),
		says("I bid 2 fours.\n"+`{"action":"bid","count":2,"face":4,"count_max":2,"turn":1}`+"\n"+`{"action":"bid","face":4,"count":2}`))
	result, moves := table.play(model.Config)
	if bid := string(must(json.Marshal(moves[0].Action))); result.Illegal != 1 || result.Fallbacks != 0 || bid != `{"action":"bid","count":2,"face":4}` {
		t.Errorf("it played %s, with %+v", bid, result)
	}
	again := model.seen()[1].Messages[3].Content
	if !strings.Contains(again, "It must be from 1 to 2") || !strings.Contains(again, `{"action":"bid","count":1,"face":6}, or any count from 1 to 2`) {
		t.Errorf("it was told\n%s", again)
	}
}

func TestTheSchemaBoundsEachOfSeveralRanges(t *testing.T) {
	var view engine.View
	must(0, json.Unmarshal([]byte(`{"legal_actions":[{"action":"offer","hats":0,"hats_max":2,"cups":1,"cups_max":4},{"action":"offer","lot":7},{"action":"accept"}]}`), &view))
	schema := string(must(json.Marshal(moveSchema(&view, false).Schema)))
	for _, want := range []string{`"From 0 to 2.","minimum":0,"maximum":2`, `"From 1 to 4.","minimum":1,"maximum":4`, `"enum":[7]`, `"required":["action"]`} {
		if !strings.Contains(schema, want) {
			t.Errorf("%s lacks %s", schema, want)
		}
	}
}

func TestRepliesAreReadInTheWordsOfOtherGames(t *testing.T) {
	var names actionNames
	must(0, json.Unmarshal([]byte(`[{"action":"bid","count":3,"face":4,"count_max":9},{"action":"challenge"},{"action":"vote","player":3},{"action":"abstain"},{"action":"speak"}]`), &names.legal))
	names.all = []string{"abstain", "bid", "challenge", "speak", "target", "vote"}
	spell := strings.NewReplacer("BID", `{"action":"bid","count":3,"face":4}`, "VOTE", `{"action":"vote","player":3}`).Replace
	for reply, want := range map[string]string{
		"I hold two, so I bid 3 fours:\nBID": "bid", "BID\nI am bidding 3 of them.": "bid", "That is too many.\n**Challenge**": "challenge",
		"I'll vote for Seat 3: \nVOTE": "vote", "VOTE\nSeat 3 has lied twice.": "vote", "abstain": "abstain",
		`{"action":"speak","say":"I would never vote for Seat 2. No, wait: abstain!"}`: "speak",

		"BID, or any count from 3 to 9": "", "BID\nMake it 5.": "", "I will challenge.\nBID": "", "BID\nChallenging is safer.": "",
		"VOTE\nSeat 4 is the wolf.": "", "VOTE\n" + `{"action":"vote","player":4}`: "", "I will abstain.\nVOTE": "",
	} {
		if found, _, err := lastMove(spell(reply), names); found.action() != want {
			t.Errorf("%q gave %q and %v, want %q", reply, found.action(), err, want)
		}
	}
}
