package engine

import (
	"fmt"
	"time"
)

// maxStepsAtOnce bounds a commit. A longer run of bots' moves is left due, and
// goes on in the next.
const maxStepsAtOnce = 250

// Expire applies whatever is due: a missed deadline, and the moves of bots and
// away seats. Present is the seat whose request this is, or Spectator; being
// here, it is no longer away. With nothing due, it returns s and no steps.
func (s *Session) Expire(present int, now time.Time) (*Session, []RawStep) {
	if !s.IsDue(present, now) {
		return s, nil
	}
	late := s.isLate(now)
	d := s.draft(now)
	d.welcomeBack(present)
	switch {
	case late && d.data.Status == Waiting:
		d.closeJoining()
	case late:
		d.missDeadline()
		// This very deadline may have been the present seat's third.
		d.welcomeBack(present)
	}
	d.playForAbsent()
	return d.Session, d.steps
}

// IsDue reports whether Expire has anything to do.
func (s *Session) IsDue(present int, now time.Time) bool {
	return s.data.Restored == nil && (s.isLate(now) || s.nextAbsent() != Spectator || s.isAway(present))
}

func (s *Session) isLate(now time.Time) bool {
	return !s.data.Status.Ended() && millisOf(now) >= s.data.DueAt
}

func (s *Session) isAway(seat int) bool {
	return s.data.Status == Active && s.hasSeat(seat) && s.seat(seat).away()
}

// leaving is the facts of an away step that costs the seat its place.
type leaving struct {
	RanksLast bool `json:"ranks_last"`
}

func (d *draft) goAway(seat int) {
	step := Step{Kind: KindAway, Seat: seat}
	if d.punishesLeaving() {
		d.seat(seat).Left, step.Facts = true, mustJSON(leaving{RanksLast: true})
	}
	d.add(step)
}

func (d *draft) welcomeBack(seat int) {
	if d.isAway(seat) {
		d.seat(seat).Missed = 0
		d.add(Step{Kind: KindBack, Seat: seat})
	}
}

func (d *draft) missDeadline() {
	for turn := d.data.Turn; d.data.Status == Active && d.data.Turn == turn; {
		d.playFor(d.toAct()[0])
	}
}

func (d *draft) playForAbsent() {
	for seat := d.nextAbsent(); seat != Spectator && len(d.steps) < maxStepsAtOnce; seat = d.nextAbsent() {
		d.playFor(seat)
	}
}

// nextAbsent returns a seat in ToAct that is a bot or is away, or else Spectator.
func (s *Session) nextAbsent() int {
	for _, number := range s.toAct() {
		if seat := s.seat(number); seat.Bot != "" || seat.away() {
			return number
		}
	}
	return Spectator
}

// playFor plays a bot's choice, or else the seat's default as a timeout.
func (d *draft) playFor(number int) {
	seat := d.seat(number)
	if choice, say, ok := d.askBot(number); ok {
		d.play(Step{Seat: number}, choice, Message{Text: say}, false)
		return
	}
	choice := d.defaultAmong(d.choices(number), number)
	if seat.Bot != "" {
		d.play(Step{Seat: number, Fallback: true}, choice, Message{}, false)
		return
	}
	wasAway := seat.away()
	if seat.LastMove = nil; !wasAway {
		seat.Missed++
	}
	d.play(Step{Seat: number, Timeout: true}, choice, Message{}, seat.away() && !wasAway)
}

func (s *Session) defaultAmong(choices []Choice, seat int) Choice {
	choice, ok := matchChoice(choices, Move{Action: s.state.Default(seat)})
	if !ok {
		panic(fmt.Sprintf("the default move of %s is not legal", s.data.Game))
	}
	return choice
}
