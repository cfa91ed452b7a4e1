package players

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// model is a chat model in one game. Each turn is a conversation of its own, so
// a long game costs no more for each move than a short one.
type model struct {
	endpoint     *endpoint
	seat         *seat
	instructions string
	conversation []openai.ChatCompletionMessageParamUnion
}

func (*endpoint) check(*client.Game) error { return nil }

func (e *endpoint) begin(ctx context.Context, s *seat, view *engine.View) (mind, error) {
	game, err := s.parlor.Game(ctx, view.Game)
	if err != nil {
		return nil, err
	}
	info := game.Info
	// The server describes only its newest rules, and a table may be older.
	if older, err := engine.Catalog(games.All()).Version(view.Game, view.RulesVersion); err == nil && info.RulesVersion != view.RulesVersion {
		info = older.Info()
	}
	return &model{endpoint: e, seat: s, instructions: instructions(info, view.Talk, e.config.Persona)}, nil
}

func (*model) tries() int { return 3 }
func (*model) close()     {}

func (m *model) answer(ctx context.Context, view *engine.View, refusal string) (move, error) {
	if refusal == "" {
		m.conversation = append(m.conversation[:0], openai.SystemMessage(m.instructions), openai.UserMessage(question(view)))
	} else {
		m.conversation = append(m.conversation, openai.UserMessage(correction(view, refusal)))
	}
	reply, err := m.endpoint.complete(ctx, m.conversation, m.seat.log)
	if err != nil {
		return nil, err
	}
	m.seat.result.ModelCalls++
	m.seat.result.Tokens += reply.tokens
	if spend := m.endpoint.config.Spend; spend != nil {
		if err := spend(reply.tokens); err != nil {
			return nil, err
		}
	}
	if reply.declined {
		return nil, noAnswer("The model's endpoint refused to read this position.")
	}
	m.seat.log.Debug("the model replied", "turn", view.Turn, "reply", reply.text)
	// Some endpoints refuse a conversation with an empty message in it.
	m.conversation = append(m.conversation, openai.AssistantMessage(cmp.Or(strings.TrimSpace(reply.text), "(nothing)")))

	answer, words, err := lastMove(reply.text, view.LegalActions)
	if err != nil && reply.cutShort {
		return nil, unreadable("Your reply was cut off before its move. Be brief.")
	}
	if err != nil {
		return nil, err
	}
	answer.take("fallback") // That mark is ours to give.
	reasons := []string{answer.takeText("note"), answer.takeText("reasoning"), words, reply.reasoning}
	answer.setText("note", strings.Join(slices.DeleteFunc(reasons, func(text string) bool { return text == "" }), "\n"))
	fitTalk(answer, view.Talk)
	return answer, nil
}

// fitTalk keeps what a model says from costing it the move. A whisper that the
// table does not allow is dropped, and never said aloud.
func fitTalk(answer move, talk engine.Talk) {
	say, to := cmp.Or(answer.takeText("say"), answer.takeText("message")), answer.take("to")
	whispered := !slices.Contains([]string{"", "0", `""`, `"all"`}, string(to))
	if say == "" || talk == engine.TalkNone || (whispered && talk != engine.TalkWhispers) {
		return
	}
	answer.setText("say", say)
	if whispered {
		answer["to"] = to
	}
}
