package engine

// Frame is one step of a replay, and the table just after it.
type Frame struct {
	Step  Step  // As the viewer may see it.
	ToAct []int // Empty between the steps of one move.
	Ended bool  // The step is the session's end, or follows it.
	Price Price // What a move cost, unless the move is hidden from the viewer.

	// Scene is the viewer's. It is nil before the start, and for a game that is
	// no Illustrator, which has Text instead.
	Scene *Scene
	Text  string

	// Open is Scene with every seat's own secrets. It is nil unless the seed is public,
	// and may be nil outside the range of the replay's Pictures.
	Open *Scene
}
