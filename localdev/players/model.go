package players

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/tools/vocabulary"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// What a model is told at each turn: the whole game so far, or the position alone.
const (
	MemoryGame = "game"
	MemoryTurn = "turn"
)

// How a model is asked for its move.
const (
	AnswerText   = "text"
	AnswerSchema = "schema"
	AnswerTool   = "tool"
)

// UsualMemoryTokens holds a talkative game of the usual length whole.
const UsualMemoryTokens = 32_000

// chatModel is one model at one endpoint, shared by all of a player's games.
type chatModel struct {
	Config
	endpoint *llm.Client
}

func newChatModel(api llm.API, name string, config Config) (*chatModel, error) {
	config.Memory, config.Answer = cmp.Or(config.Memory, MemoryGame), cmp.Or(config.Answer, AnswerText)
	config.MemoryTokens = cmp.Or(config.MemoryTokens, UsualMemoryTokens)
	if err := config.CheckModelSettings(); err != nil {
		return nil, err
	}
	endpoint, err := llm.New(llm.Config{
		API: api, BaseURL: config.BaseURL, Key: config.APIKey, Model: name,
		Temperature: config.Temperature, MaxReplyTokens: config.MaxReplyTokens, Extra: config.Extra,
	})
	return &chatModel{config, endpoint}, err
}

// model is a chat model in one game.
type model struct {
	*chatModel
	seat         *seat
	complete     func(context.Context, llm.Request) (llm.Reply, *llm.Error)
	instructions string
	known        vocabulary.Vocabulary

	memory    gameMemory
	remembers bool // Whether the memory goes into its prompts.

	exchange []string // This turn's question, and any answers and corrections.
	talk     conversation
}

func (*chatModel) check(*client.Game) error { return nil }

func (c *chatModel) begin(ctx context.Context, s *seat, view *engine.View) (chooser, error) {
	game, err := s.parlor.Game(ctx, view.Game)
	if err != nil {
		return nil, err
	}
	info := game.Info
	// The server describes only its newest rules, and a table may be older.
	if older, err := c.Games.Version(view.Game, view.RulesVersion); err == nil && info.RulesVersion != view.RulesVersion {
		info = older.Info()
	}
	m := &model{
		chatModel: c, seat: s, complete: c.endpoint.Complete, instructions: instructions(info, view.Talk, c.Config), known: vocabulary.Of(info.Rules),
		memory: gameMemory{budget: c.MemoryTokens * bytesPerToken}, remembers: c.Memory == MemoryGame,
	}
	if c.Remarks > 0 && view.Talk != engine.TalkNone {
		s.listen = m.listen
	}
	if c.Rehearsal {
		return rehearse(m), nil
	}
	return m, nil
}

func (*model) tries() int { return 3 }
func (*model) close()     {}

func (m *model) answer(ctx context.Context, view *engine.View, refusal string) (move, error) {
	if refusal != "" {
		m.exchange = append(m.exchange, correction(view, refusal, m.Answer))
	} else if err := m.prepare(ctx, view); err != nil {
		return nil, err
	}
	reply, err := m.ask(ctx, m.exchange, m.moveForm(view))
	if err != nil {
		return nil, err
	}
	whole := strings.TrimSpace(strings.Join(append([]string{reply.Text}, reply.ToolCalls...), "\n"))
	m.seat.log.Debug("the model replied", "turn", view.Turn, "reply", whole)
	// Some endpoints refuse a conversation with an empty message in it.
	m.exchange = append(m.exchange, cmp.Or(keepEnd(whole), "(nothing)"))

	answer, words, err := readMove(reply, actionNames{legal: view.LegalActions, all: m.known.Actions})
	if err != nil {
		m.seat.result.Trouble = fmt.Sprintf("Its last reply was %.300q. It was told: %v", cmp.Or(whole, reply.Reasoning), err)
		return nil, err
	}
	answer.take("fallback") // That mark is ours to give.
	reasons := []string{stripMarkup(reply.Reasoning), words, answer.takeText("reasoning"), answer.takeText("note")}
	answer.setText("note", keepEnd(strings.Join(slices.DeleteFunc(reasons, func(text string) bool { return text == "" }), "\n")))
	answer.setMessage(messageIn(answer, view))
	return answer, nil
}

// prepare begins a turn's exchange.
func (m *model) prepare(ctx context.Context, view *engine.View) error {
	m.known.Learn(view.LegalActions...)
	m.talk.heard = view.Seq
	if m.remembers {
		if err := m.recall(ctx, view); err != nil && ctx.Err() != nil {
			return m.giveUp("The game so far could not be read in time.", "the Parlor server was slow")
		} else if err != nil {
			return err
		}
	}
	m.exchange = []string{m.position(view) + "\n\n" + m.question(view)}
	return nil
}

// recall brings the memory up to a view. If the server is from before transcripts, the
// model plays on without a memory, unless it is Patient, which makes that an error.
func (m *model) recall(ctx context.Context, view *engine.View) error {
	err := m.memory.update(ctx, m.seat.table, view.Seq)
	switch {
	case client.CodeOf(err) != engine.NotFound:
		return err
	case m.remembers && m.Patient:
		return errors.New("the server gives no transcript: upgrade it, or use --memory turn")
	case m.remembers:
		m.seat.log.Warn("the server gives no transcript, so the model is told each position alone")
	}
	m.remembers = false
	return nil
}

func (m *model) request(messages []string, form *llm.Form) llm.Request {
	request := llm.Request{System: m.instructions, Messages: messages, Form: form}
	if m.remembers {
		request.History = m.memory.parts()
	}
	return request
}
