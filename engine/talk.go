package engine

import (
	"slices"
	"time"
	"unicode/utf8"
)

// Talk says what chat a table allows.
type Talk string

// Whispers allows public chat too.
const (
	TalkPublic   Talk = "public"
	TalkWhispers Talk = "whispers"
	TalkNone     Talk = "none"
)

// Message is a chat line, whispered to seat To unless that is 0.
type Message struct {
	Text string `json:"text" minLength:"1" maxLength:"2000"`
	To   int    `json:"to,omitempty" minimum:"1" doc:"The seat to whisper to, where talk is whispers."`
	Turn *int   `json:"turn,omitempty" doc:"The turn that the message is meant for; any other is stale_turn. Send it while your voice is private, so that a late line is not made public."`
}

// ChatAfterEnd is how long the seats can still talk once a session has ended.
const ChatAfterEnd = 5 * time.Minute

const (
	maxTextLength      = 2000
	maxMessagesPerTurn = 10
	rateLimitPause     = 5 * time.Second

	// The snapshot keeps about this much chat, counting each message's
	// overhead. A whisper counts the same whatever its length, or the lines
	// that it pushed out would give that length away.
	recentChatBytes = 1024
	messageOverhead = 48
	whisperBytes    = 200
)

// message is a recent chat line, as the snapshot keeps it.
type message struct {
	Seq  int    `json:"seq"`
	At   millis `json:"at"`
	Seat int    `json:"seat"`
	Text string `json:"text"`
	To   int    `json:"to,omitempty"`

	Audience []int `json:"audience,omitempty"` // Set for an aside.
}

func (m message) step() RawStep {
	return RawStep{step: Step{Seq: m.Seq, At: Time{m.At.time()}, Kind: KindMessage, Seat: m.Seat, Text: m.Text, To: m.To, Audience: m.Audience}}
}

func (m message) isFor(seat int) bool {
	if m.Audience != nil {
		return seat != m.Seat && slices.Contains(m.Audience, seat)
	}
	return seat != m.Seat && (m.To == 0 || m.To == seat)
}

func (m message) weight() int {
	if m.To != 0 {
		return whisperBytes
	}
	return messageOverhead + len(m.Text)
}

// Say adds a seat's message. KeyHash stands for its Idempotency-Key, if it has
// one. A retry returns the session as it is, with no steps.
func (s *Session) Say(seat int, msg Message, keyHash string, now time.Time) (*Session, []RawStep, error) {
	if s.SeqOfMessage(seat, keyHash) != 0 {
		return s, nil, nil
	}
	s = s.shiftedToClock(now, 0)
	if refusal := s.checkMessage(seat, msg, now); refusal != nil {
		return nil, nil, refusal
	}
	d := s.draft(now)
	if d.addMessage(seat, msg); d.data.Seq == s.data.Seq {
		d.data.UpdatedAt, d.data.Lag = s.data.UpdatedAt, s.data.Lag // An aside must not move the time of a later step.
	}
	speaker := d.seat(seat)
	speaker.Said++
	if speaker.SaidKey, speaker.SaidSeq = "", 0; keyHash != "" {
		speaker.SaidKey, speaker.SaidSeq = keyHash, d.Entries()
	}
	return d.Session, d.steps, nil
}

// SeqOfMessage returns the entry of the journal that a seat's latest key made, or
// 0 for any other key. That is its seq, unless there were asides before it.
func (s *Session) SeqOfMessage(seat int, keyHash string) int {
	if speaker := s.seat(seat); speaker.SaidKey == keyHash && keyHash != "" {
		return speaker.SaidSeq
	}
	return 0
}

// IsClosed reports whether the record is complete: play and chat are both over.
func (s *Session) IsClosed(now time.Time) bool {
	return s.data.Status.Ended() && now.Sub((s.data.EndedAt-s.data.Lag.Opened).time()) > ChatAfterEnd
}

func (s *Session) checkMessage(seat int, msg Message, now time.Time) *Error {
	if msg.Turn != nil && *msg.Turn != s.data.Turn {
		return Errorf(StaleTurn, "This message was for turn %d, and it is now turn %d, so it was not sent. See who would hear it now before you send it again.", *msg.Turn, s.data.Turn)
	}
	if refusal := s.checkText(seat, "text", msg.Text); refusal != nil {
		return refusal
	}
	if refusal := s.checkListener(seat, msg.To); refusal != nil {
		return refusal
	}
	if s.IsClosed(now) {
		return Errorf(NotActive, "Chat closed five minutes after the session ended.")
	}
	if s.seat(seat).Said < maxMessagesPerTurn {
		return nil
	}
	period := `in this turn. Wait for the next, or put "say" in your move`
	if s.data.Status == Waiting {
		period = "before the start. Wait for the game to begin"
	} else if s.data.Status.Ended() {
		period = "since the end, which is all that a seat may"
	}
	refusal := Errorf(RateLimited, "You have sent %d messages %s.", maxMessagesPerTurn, period)
	refusal.RetryAfter = rateLimitPause
	return refusal
}

func (s *Session) checkText(seat int, field, text string) *Error {
	if s.data.Talk == TalkNone {
		return Errorf(Invalid, `This table allows no chat, as its "talk" is none. Send no %q.`, field)
	}
	if why := s.Voice(seat).Muted; why != "" {
		return Errorf(Invalid, "You cannot talk now: %s. Send no %q.", why, field)
	}
	if length := utf8.RuneCountInString(text); length < 1 || length > maxTextLength {
		return Errorf(Invalid, "%q must be 1 to %d characters, and has %d.", field, maxTextLength, length)
	}
	return nil
}

func (s *Session) checkListener(seat, to int) *Error {
	switch {
	case to == 0:
		return nil
	case s.data.Talk != TalkWhispers:
		return Errorf(Invalid, `This table allows no whispers, as its "talk" is %s. Leave out "to".`, s.data.Talk)
	case !s.hasSeat(to) || to == seat:
		return Errorf(Invalid, `"to" must be a seat from 1 to %d other than your own (%d), not %d.`, len(s.data.Seats), seat, to)
	}
	return nil
}

func (d *draft) addMessage(seat int, msg Message) {
	newest := message{At: d.data.UpdatedAt, Seat: seat, Text: msg.Text, To: msg.To, Audience: d.Voice(seat).Audience(seat, msg.To)}
	if newest.Audience != nil {
		d.addAside(newest)
		return
	}
	newest.Seq = d.add(Step{Kind: KindMessage, Seat: seat, Text: msg.Text, To: msg.To}).Seq()
	oldest, weight := len(d.data.Recent), newest.weight()
	for oldest > 0 && weight+d.data.Recent[oldest-1].weight() <= recentChatBytes {
		oldest--
		weight += d.data.Recent[oldest].weight()
	}
	for _, dropped := range d.data.Recent[:oldest] {
		d.countUnread(dropped)
	}
	d.data.Recent = slices.Concat(d.data.Recent[oldest:], []message{newest})
}

// countUnread counts a message that has left the snapshot as unread, for each seat
// that could read it and has not moved since.
func (d *draft) countUnread(dropped message) {
	for number := 1; number <= len(d.data.Seats); number++ {
		if reader := d.seat(number); dropped.isFor(number) && reader.Bot == "" && dropped.Seq > reader.ReadTo {
			reader.Unread++
		}
	}
}

func (d *draft) markChatRead(number int) {
	if reader := d.seat(number); reader.Bot == "" && len(d.data.Recent)+len(d.data.Asides) > 0 {
		reader.ReadTo, reader.Unread = d.data.Seq, 0
	}
}

func (d *draft) resetChatLimits() {
	for i := range d.data.Seats {
		d.data.Seats[i].Said = 0
	}
}
