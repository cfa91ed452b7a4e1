package engine

import "slices"

// Replay plays a session again from its seed, to picture it after each step.
// Like View, it lets out only what a spectator may see.
type Replay struct {
	rerun
	focus Focus

	// One move leads to several steps: itself, its say, and whatever the game
	// announces. The table as it was, at each announcement, and after them all:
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

// Replay returns a replay that stands before the first step.
func (s *Session) Replay(focus Focus) *Replay {
	return &Replay{rerun: s.rerun(), focus: focus}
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
	switch step := raw.step; step.Kind {
	case KindStart, KindMove:
		if err := r.advance(step); err != nil {
			return Frame{}, err
		}
	case KindCreated, KindJoin, KindMessage, KindAway, KindBack:
	case KindEnd:
		r.shown = r.settled
	default:
		if len(r.announced) > 0 {
			r.shown, r.announced = r.announced[0], r.announced[1:]
		}
	}
	frame := r.shown
	frame.Step = r.session.Show(raw, Spectator)
	return frame, nil
}

// advance keeps the table as it was on show while announcements are to come, so
// that a hand's last move is not pictured with the next hand's deal.
func (r *Replay) advance(step Step) error {
	if len(r.announced) > 0 {
		return outOfOrder(step)
	}
	inFocus := r.isInFocus(step.Seq)
	before := r.settled
	if err := r.play(step, func() { r.announced = append(r.announced, r.picture(inFocus)) }); err != nil {
		return err
	}
	r.settled = r.picture(inFocus)
	r.settled.ToAct = slices.Clone(r.past.toAct())
	if last := len(r.announced) - 1; last >= 0 && step.Kind == KindStart {
		r.announced[last] = r.settled // There is no position to draw until Start has returned it.
	}
	if r.shown = r.settled; len(r.announced) > 0 {
		r.shown, r.shown.ToAct = before, nil
	}
	return nil
}

func (r *Replay) isInFocus(seq int) bool { return seq >= r.focus.From-drawAhead && seq <= r.focus.To }

func (r *Replay) picture(inFocus bool) Frame {
	if r.past.state == nil || (!inFocus && !r.focus.Outline) {
		return Frame{}
	}
	game, view := r.session.game, r.viewOf(Spectator)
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
