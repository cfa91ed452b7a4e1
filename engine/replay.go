package engine

import (
	"cmp"
	"slices"
)

// Replay plays a session again from its seed, to picture it after each step.
// Like View, it lets out only what its viewer may see.
type Replay struct {
	rerun
	viewer int
	focus  Focus

	// One move leads to several steps: itself, its say, and whatever the game
	// announces. The table with the move made, at each announcement, and after them all:
	shown     Frame
	announced []Frame
	settled   Frame
}

// Focus says which frames need pictures, since drawing is most of a replay's work.
type Focus struct {
	// The steps from From to To are pictured in full.
	From, To int

	// Outline pictures the other steps too, but with no Open scene.
	Outline bool
}

// drawAhead covers the steps that may show a picture taken some steps earlier.
const drawAhead = 200

// Replay returns a spectator's replay that stands before the first step.
func (s *Session) Replay(focus Focus) *Replay {
	return &Replay{rerun: s.rerun(), focus: focus}
}

// ReplayAs returns a replay in outline, as a seat or a Spectator saw the game.
func (s *Session) ReplayAs(viewer int) *Replay {
	return &Replay{rerun: s.rerun(), viewer: viewer, focus: Focus{Outline: true}}
}

// Next takes each of the session's steps in turn, as a Gatherer gives them, from
// the first or from any checkpoint.
func (r *Replay) Next(raw RawStep) (Frame, error) {
	if r.past.state == nil && raw.IsCheckpoint() {
		if err := r.restore(raw); err != nil {
			return Frame{}, err
		}
		r.settled = r.picture(r.isInFocus(raw.Seq()))
	}
	var price Price
	switch step := raw.step; step.Kind {
	case KindStart, KindMove:
		price = r.priceOf(raw)
		if err := r.advance(step); err != nil {
			return Frame{}, err
		}
	case KindCreated, KindJoin, KindMessage, KindAway, KindBack:
	case KindEnd:
		r.shown = r.settled
		r.shown.Ended = true
	default:
		if len(r.announced) > 0 {
			r.shown, r.announced = r.announced[0], r.announced[1:]
		}
	}
	frame := r.shown
	frame.Step, frame.Price = r.session.Show(raw, r.viewer), price
	return frame, nil
}

// priceOf leaves out the price of a secret move, which could tell what it was.
func (r *Replay) priceOf(raw RawStep) Price {
	step := raw.step
	isHidden := raw.shownAs != "" && step.Seat != r.viewer && !r.session.data.Status.Ended()
	if step.Kind != KindMove || isHidden || r.past.state == nil || !r.past.IsToAct(step.Seat) {
		return Price{}
	}
	return priceOf(r.past.state, step.Seat, *step.Action)
}

// advance pictures the table at each point of a move, so that a hand's last move
// is not drawn with the next hand's deal.
func (r *Replay) advance(step Step) error {
	if len(r.announced) > 0 {
		return outOfOrder(step)
	}
	inFocus := r.isInFocus(step.Seq)
	var made *Frame
	undrawn := 0 // Announcements from before there was a position.
	onAnnounce := func() {
		if r.announced = append(r.announced, r.picture(inFocus)); r.past.state == nil {
			undrawn++
		}
	}
	onPicture := func(state State) {
		if _, draws := r.session.game.(Illustrator); draws { // Describe may count on someone being to act.
			r.past.state = state
			made = new(r.picture(inFocus))
		}
	}
	if err := r.play(step, onAnnounce, onPicture); err != nil {
		return err
	}
	r.settled = r.picture(inFocus)
	r.settled.ToAct = slices.Clone(r.past.toAct())
	for i := range undrawn {
		r.announced[i] = *cmp.Or(made, &r.settled)
	}
	if last := len(r.announced) - 1; last >= 0 && step.Kind == KindStart && !r.announced[last].isResult() {
		r.announced[last] = r.settled // The opening position says who is to act.
	}
	switch {
	case len(r.announced) == 0:
		r.shown = r.settled
	case made != nil:
		r.shown = *made
	default:
		r.shown = r.announced[0]
	}
	return nil
}

func (f Frame) isResult() bool { return f.Scene != nil && f.Scene.Settled }

func (r *Replay) isInFocus(seq int) bool { return seq >= r.focus.From-drawAhead && seq <= r.focus.To }

func (r *Replay) picture(inFocus bool) Frame {
	if r.past.state == nil || (!inFocus && !r.focus.Outline) {
		return Frame{}
	}
	game, view := r.session.game, r.viewOf(r.viewer)
	frame := Frame{Scene: Draw(game, view)}
	if frame.Scene == nil {
		frame.Text = game.Describe(view)
	} else if inFocus && r.session.seedIsPublic() {
		open := *frame.Scene
		open.Places = make([]Place, len(frame.Scene.Places))
		for i := range open.Places {
			open.Places[i] = Draw(game, r.viewOf(i+1)).Places[i]
		}
		frame.Open = &open
	}
	return frame
}
