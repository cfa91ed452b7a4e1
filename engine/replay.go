package engine

import (
	"cmp"
	"slices"
)

// Replay plays a session again from its seed, to picture it after each step.
// Like View, it lets out only what its viewer may see.
type Replay struct {
	rerun
	viewer   int
	pictures Pictures

	// One move leads to several steps: itself, its say, and whatever the game announces.
	shown     Frame   // The table at the latest step.
	announced []Frame // The table at each of the move's announcements that is still to come.
	settled   Frame   // The table after them all.
}

// Pictures says which frames of a replay are drawn, since drawing is most of its work.
type Pictures struct {
	// The steps from From to To get a Scene and, if the seed is public, an Open scene.
	From, To int

	// Outline gives every other step a Scene too, but no Open scene.
	Outline bool
}

// Focus is an earlier name for Pictures.
type Focus = Pictures

// drawAhead is how many steps before From are drawn too. A step that changes nothing,
// such as a message, shows the picture that was taken at the last move.
const drawAhead = 200

// Replay returns a spectator's replay that stands before the first step.
func (s *Session) Replay(pictures Pictures) *Replay { return s.ReplayAs(Spectator, pictures) }

// ReplayAs returns a replay of the game as a seat, or a Spectator, saw it.
func (s *Session) ReplayAs(viewer int, pictures Pictures) *Replay {
	return &Replay{rerun: s.rerun(), viewer: viewer, pictures: pictures}
}

// Next takes each of the session's steps in turn, as a Gatherer gives them, from
// the first or from any checkpoint.
func (r *Replay) Next(raw RawStep) (Frame, error) {
	if r.past.state == nil && raw.IsCheckpoint() {
		if err := r.restore(raw); err != nil {
			return Frame{}, err
		}
		r.settled = r.picture(r.drawsInFull(raw.Seq()))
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
	inFull := r.drawsInFull(step.Seq)
	var made *Frame
	undrawn := 0 // Announcements from before there was a position.
	onAnnounce := func() {
		if r.announced = append(r.announced, r.picture(inFull)); r.past.state == nil {
			undrawn++
		}
	}
	onPicture := func(state State) {
		if _, draws := r.session.game.(Illustrator); draws { // Describe may count on someone being to act.
			r.past.state = state
			made = new(r.picture(inFull))
		}
	}
	if err := r.play(step, onAnnounce, onPicture); err != nil {
		return err
	}
	r.settled = r.picture(inFull)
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

func (r *Replay) drawsInFull(seq int) bool {
	return seq >= r.pictures.From-drawAhead && seq <= r.pictures.To
}

func (r *Replay) picture(inFull bool) Frame {
	if r.past.state == nil || (!inFull && !r.pictures.Outline) {
		return Frame{}
	}
	game, view := r.session.game, r.viewOf(r.viewer)
	frame := Frame{Scene: Draw(game, view)}
	if frame.Scene == nil {
		frame.Text = game.Describe(view)
	} else if inFull && r.session.seedIsPublic() {
		open := *frame.Scene
		open.Places = make([]Place, len(frame.Scene.Places))
		for i := range open.Places {
			open.Places[i] = Draw(game, r.viewOf(i+1)).Places[i]
		}
		frame.Open = &open
	}
	return frame
}
