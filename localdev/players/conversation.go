package players

import (
	"cmp"
	"context"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// UsualRemarks is how often in a round a model may answer out of turn.
const UsualRemarks = 2

// longestGoodbye bounds the wait for a closing line.
const longestGoodbye = time.Minute

// conversation is what limits a model's talk out of turn.
type conversation struct {
	heard int // The last step that it has had a chance to answer.

	// quietUntil is a count of the table's moves. A model answers once between
	// any two of them, so two models cannot loop.
	quietUntil int

	round, usedInIt int
}

// listen returns the session once the seat is to act or the game has ended.
// Meanwhile the model may answer those who speak to it. An answer that is still
// on its way then is given up, so that it never delays the move.
func (m *model) listen(ctx context.Context, view *engine.View) (_ *engine.View, err error) {
	news := make(chan *engine.View, 1)
	talking, stop := context.WithCancel(ctx)
	talker, failed := errgroup.WithContext(ctx)
	talker.Go(func() error {
		for {
			select {
			case <-talking.Done():
				return nil
			case view := <-news:
				if err := m.answerIfAddressed(talking, view); err != nil {
					return err
				}
			}
		}
	})
	for err == nil && len(view.LegalActions) == 0 && !view.Status.Ended() {
		select {
		case <-news: // Only the newest matters.
		default:
		}
		news <- view
		view, err = m.seat.table.WaitForNews(failed, view)
	}
	stop()
	return view, cmp.Or(talker.Wait(), err)
}

// answerIfAddressed lets the model reply to a new line that speaks to it, within its
// limits on remarks.
func (m *model) answerIfAddressed(ctx context.Context, view *engine.View) error {
	talk := &m.talk
	if view.Moves < talk.quietUntil {
		return nil
	}
	line, isAddressed := lineToViewer(view, talk.heard)
	if talk.heard = view.Seq; !isAddressed || !mayRemark(view.Voice) || m.recall(ctx, view) != nil {
		return nil // Any lasting trouble with the server shows in the seat's own requests.
	}
	if talk.round != m.memory.rounds {
		talk.round, talk.usedInIt = m.memory.rounds, 0
	}
	if talk.usedInIt == m.Remarks {
		return nil
	}
	talk.usedInIt++
	talk.quietUntil = view.Moves + 1
	whisperTo := 0
	if line.To != 0 {
		whisperTo = line.Seat
	}
	return m.remark(ctx, view, askForAnswer(line), whisperTo)
}

// mayRemark reports whether a seat may talk out of turn. One with a private voice may not,
// since a remark answers a line that was said in the open.
func mayRemark(voice engine.Voice) bool { return voice.Muted == "" && !voice.Private }

// talkNow is the talk that the table allows, or none while the game mutes the seat.
func talkNow(view *engine.View) engine.Talk {
	if view.Voice.Muted != "" {
		return engine.TalkNone
	}
	return view.Talk
}

// end offers the model a closing line.
func (m *model) end(ctx context.Context, view *engine.View) error {
	ctx, cancel := context.WithTimeout(ctx, min(longestGoodbye, time.Duration(view.TurnSeconds)*time.Second))
	defer cancel()
	if m.seat.listen == nil || view.Status != engine.Finished || (m.remembers && m.recall(ctx, view) != nil) {
		return nil
	}
	return m.remark(ctx, view, askForGoodbye, 0)
}

// remark asks the model once for a line, and sends it. If anything goes wrong it says
// nothing. Its only error is Spend's.
func (m *model) remark(ctx context.Context, view *engine.View, question string, whisperTo int) error {
	question = m.position(view) + "\n\n" + question + " " + askForRemark[m.Answer]
	reply, failure, err := m.call(ctx, m.request([]string{question}, m.remarkForm(view)))
	if err != nil || failure != nil || reply.Filtered {
		return err
	}
	m.seat.log.Debug("the model remarked", "reply", reply.Text+strings.Join(reply.ToolCalls, "\n"))
	if reply.CutOff {
		m.seat.result.CutOff++
		return nil
	}
	message := messageIn(readRemark(reply), view)
	if message.To = cmp.Or(message.To, whisperTo); message.Text == "" {
		return nil
	}
	if _, err := m.seat.table.Say(ctx, message); err != nil && ctx.Err() == nil {
		m.seat.log.Warn("the model's remark was not taken", "why", err)
	}
	return nil
}
