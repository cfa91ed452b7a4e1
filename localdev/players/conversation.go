package players

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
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

func (m *model) answerIfAddressed(ctx context.Context, view *engine.View) error {
	talk := &m.talk
	if view.Moves < talk.quietUntil {
		return nil
	}
	line, isAddressed := lineFor(view, talk.heard)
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

// mayRemark refuses a private voice too, since a remark answers a line that was said in the open.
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

// remark asks once, and says nothing if anything goes wrong. Its error is from Spend.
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

// lineFor returns the newest message past a seq that speaks to the viewer: a
// whisper, a line with its name or its seat, or any line at a table of two. It
// passes over asides, since an answer in the open would give them away.
func lineFor(view *engine.View, after int) (engine.Step, bool) {
	you := *view.You
	for _, line := range slices.Backward(view.RecentMessages) {
		isPublic := line.To == 0
		if line.Seq > after && line.Seat != you && line.Audience == nil && (line.To == you || (isPublic && (len(view.Seats) == 2 || namesViewer(line.Text, view)))) {
			return line, true
		}
	}
	return engine.Step{}, false
}

// namesViewer also takes the first word of a name, if no other begins with it.
func namesViewer(text string, view *engine.View) bool {
	you := *view.You
	name := view.Seats[you-1].Name
	called := []string{regexp.QuoteMeta(name), "seat ?" + strconv.Itoa(you)}
	first, _, _ := strings.Cut(name, " ")
	sharesIt := func(other engine.Seat) bool { return other.Seat != you && strings.HasPrefix(other.Name, first) }
	if len(first) > len("The") && !slices.ContainsFunc(view.Seats, sharesIt) {
		called = append(called, regexp.QuoteMeta(first))
	}
	return regexp.MustCompile(`(?i)(?:^|\W)(?:` + strings.Join(called, "|") + `)(?:\W|$)`).MatchString(text)
}

// messageIn takes the talk out of an answer, so that it cannot cost the move. A
// whisper that cannot be delivered is dropped, and never said aloud.
func messageIn(answer move, view *engine.View) engine.Message {
	say, listener := cmp.Or(answer.takeText("say"), answer.takeText("message")), strings.Trim(string(answer.take("to")), `" `)
	if view.Talk == engine.TalkNone || say == "" {
		return engine.Message{}
	}
	if slices.Contains([]string{"", "0", "all", "everyone", "table"}, strings.ToLower(listener)) {
		return engine.Message{Text: keepStart(say)}
	}
	for _, seat := range view.Seats {
		number := strconv.Itoa(seat.Seat)
		isListener := listener == number || listener == number+".0" || strings.EqualFold(listener, "seat "+number)
		if isListener && seat.Seat != *view.You && view.Talk == engine.TalkWhispers {
			return engine.Message{Text: keepStart(say), To: seat.Seat}
		}
	}
	return engine.Message{}
}
