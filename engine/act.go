package engine

import (
	"time"
	"unicode/utf8"
)

// lastMove is what a seat remembers of its own latest move, to know a retry.
type lastMove struct {
	Turn    int    `json:"turn"`
	Name    string `json:"action"`
	Args    Args   `json:"args,omitempty"`
	Implied Args   `json:"implied,omitempty"`
}

// Act plays a seat's move, and then those of any bots and away seats that
// follow. A move that names no turn is meant for foundTurn, the one that its
// request first found. A retry returns the session as it is, with no steps.
func (s *Session) Act(seat int, move Move, foundTurn int, now time.Time) (*Session, []RawStep, error) {
	if s.isRetry(seat, move) {
		return s, nil, nil
	}
	choice, refusal := s.checkMove(seat, move, foundTurn)
	if refusal != nil {
		refusal.Offer = s.Offer(seat)
		return nil, nil, refusal
	}

	d := s.draft(now)
	mover := d.seat(seat)
	mover.Missed = 0
	mover.LastMove = &lastMove{Turn: s.data.Turn, Name: choice.Name, Args: choice.Args, Implied: choice.Implied}
	d.play(Step{Seat: seat, Note: move.Note, Fallback: move.Fallback}, choice, Message{Text: move.Say, To: move.To}, false)
	d.playForAbsent()
	return d.Session, d.steps, nil
}

// Offer is what a seat could play in place of a refused move.
type Offer struct {
	Turn         int
	LegalActions []Choice
}

// Offer returns what a seat may play now.
func (s *Session) Offer(seat int) *Offer {
	return &Offer{Turn: s.data.Turn, LegalActions: s.choices(seat)}
}

func (s *Session) isRetry(seat int, move Move) bool {
	last := s.seat(seat).LastMove
	if last == nil || move.Turn == nil || *move.Turn != last.Turn {
		return false
	}
	return Choice{Action: Action{Name: last.Name, Args: last.Args}, Implied: last.Implied}.matches(move)
}

func (s *Session) checkMove(seat int, move Move, turn int) (Choice, *Error) {
	if move.Turn != nil {
		turn = *move.Turn
	}
	switch {
	case s.data.Status == Waiting:
		return Choice{}, Errorf(NotActive, "The game has not started: a seat is still open. Use ?wait to learn of your turn.")
	case s.data.Status != Active:
		return Choice{}, Errorf(NotActive, "The session is %s, so there is no move to make.", s.data.Status)
	case turn != s.data.Turn:
		return Choice{}, Errorf(StaleTurn, "This move was meant for turn %d, and it is now turn %d. Read the session, and choose again.", turn, s.data.Turn)
	case !s.IsToAct(seat):
		return Choice{}, Errorf(NotYourTurn, "It is not your turn: the table is waiting for %s. Use ?wait to learn of your turn.", seatList(s.toAct()))
	}
	choice, refusal := s.judge(seat, move)
	if refusal != nil {
		return Choice{}, refusal
	}
	if length := utf8.RuneCountInString(move.Note); length > maxTextLength {
		return Choice{}, Errorf(Invalid, `"note" has %d characters, and the limit is %d.`, length, maxTextLength)
	}
	if move.Say != "" {
		refusal = s.checkText(seat, "say", move.Say)
	}
	if refusal == nil {
		refusal = s.checkListener(seat, move.To)
	}
	return choice, refusal
}
