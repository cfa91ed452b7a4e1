package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Sessions and raw steps keep their fields private. Viewers get copies made
// here, with whatever is hidden from them left out.

// View is a session as one seat, or a spectator, may see it.
type View struct {
	Summary
	RulesVersion int   `json:"rules_version"`
	EndedAt      *Time `json:"ended_at"`
	Seq          int   `json:"seq" doc:"The number of the newest step."`
	Turn         int   `json:"turn" doc:"Counts decisions from 1."`
	Moves        int   `json:"moves"`

	You           *int     `json:"you" doc:"Your seat, or null for a spectator."`
	ToAct         []int    `json:"to_act"`
	Deadline      *Time    `json:"deadline" doc:"When the turn, or the time to join, runs out."`
	LegalActions  []Choice `json:"legal_actions" doc:"Each can be posted back as it is."`
	DefaultAction *Choice  `json:"default_action" doc:"What is played for you if you miss the deadline."`

	State          any    `json:"state" doc:"The game's own account of the position; null until it starts."`
	RecentMessages []Step `json:"recent_messages"`
	UnreadMessages int    `json:"unread_messages,omitempty" doc:"Messages for you, sent since your last move, that recent_messages has no room for. The transcript has them."`
	AsidesHeard    int    `json:"asides_heard,omitempty" doc:"How many private messages have reached you. They add no step, so pass this as heard when you wait."`
	Removals       int    `json:"removals,omitempty" doc:"How many messages and notes the operator has removed. That adds no step, so when this grows, read again any steps that you keep."`
	Voice          Voice  `json:"voice,omitzero" doc:"Left out unless the game limits your talk just now."`
	Text           string `json:"text" doc:"The position in plain words."`

	Options     map[string]int `json:"options"`
	TurnSeconds int            `json:"turn_seconds"`
	Talk        Talk           `json:"talk" enum:"public,whispers,none"`
	RevealSeed  bool           `json:"reveal_seed"`
	Commitment  string         `json:"commitment" doc:"The hex SHA-256 of the seed."`
	Seed        *string        `json:"seed" doc:"Null until the session is finished."`
	Dice        map[string]int `json:"dice" nullable:"true" doc:"The rolls that the creator fixed, if any, once the session is finished."`
}

// Seating is a view with the seat tokens that a request was issued.
type Seating struct {
	View
	Tokens []Token `json:"tokens" doc:"Shown only this once."`
}

// Token is the secret with which a seat moves, talks and sees its own hand.
type Token struct {
	Seat  int    `json:"seat"`
	Token string `json:"token"`
}

// View returns the session as a seat, or a Spectator, may see it.
func (s *Session) View(viewer int) *View {
	view := s.wordlessView(viewer)
	view.Text = describe(s.game, view)
	return view
}

// wordlessView returns a view without its text.
func (s *Session) wordlessView(viewer int) *View {
	view := s.positionView(viewer)
	view.ToAct, view.LegalActions, view.Voice = append([]int{}, s.toAct()...), s.choices(viewer), s.Voice(viewer)
	if len(view.LegalActions) > 0 {
		view.DefaultAction = new(s.defaultAmong(view.LegalActions, viewer))
	}
	return view
}

// positionView returns a view without its text, who is to act, or the legal actions.
func (s *Session) positionView(viewer int) *View {
	view := &View{
		Summary: s.Summary(), RulesVersion: s.data.RulesVersion, EndedAt: s.data.EndedAt.orNil(),
		Seq: s.data.Seq, Turn: s.data.Turn, Moves: s.data.Moves, Deadline: s.data.DueAt.orNil(),
		RecentMessages: s.recentMessages(viewer), Removals: s.removalsFor(viewer),
		Options: maps.Clone(s.data.Options), TurnSeconds: s.data.TurnSeconds, Talk: s.data.Talk,
		RevealSeed: !s.data.HideSeed, Commitment: s.commitment,
	}
	if viewer != Spectator {
		view.You = &viewer
	}
	if s.hasSeat(viewer) {
		view.UnreadMessages, view.AsidesHeard = s.seat(viewer).Unread, s.seat(viewer).Heard
	}
	if s.state != nil {
		view.State = s.state.View(viewer)
	}
	if s.seedIsPublic() {
		view.Seed, view.Dice = new(s.data.Seed), maps.Clone(s.data.Fixed)
	}
	return view
}

func (s *Session) recentMessages(viewer int) []Step {
	recent := make([]Step, 0, len(s.data.Recent))
	for _, aside := range s.data.Asides {
		if slices.Contains(aside.Audience, viewer) {
			recent = append(recent, s.Show(aside.step(), viewer))
		}
	}
	hasAsides := len(recent) > 0
	for _, message := range s.data.Recent {
		recent = append(recent, s.Show(message.step(), viewer))
	}
	if hasAsides {
		slices.SortStableFunc(recent, func(a, b Step) int { return cmp.Or(cmp.Compare(a.Seq, b.Seq), a.At.Compare(b.At.Time)) })
	}
	return recent
}

// Show returns one of the session's steps as a seat, or a Spectator, may see it.
// An aside that no Gatherer has put into a step is empty outside its audience.
func (s *Session) Show(raw RawStep, viewer int) Step {
	step := s.withoutRemoved(raw.step)
	switch {
	case s.data.Status.Ended() || slices.Contains(step.Audience, viewer):
		return step
	case step.Audience != nil:
		return Step{}
	}
	if step.Asides = asidesFor(viewer, step.Asides); viewer != Spectator && viewer == step.Seat {
		return step
	}
	step.Note = ""
	if raw.shownAs != "" {
		step.Action = &Action{Name: raw.shownAs}
	}
	if step.To != 0 && step.To != viewer {
		step.Text = ""
	}
	return step
}

func (s *Session) seedIsPublic() bool { return s.data.Status == Finished && !s.data.HideSeed }

// StateAs returns view.State as the game's own view type, whether the view was
// made in this process or decoded from JSON.
func StateAs[T any](view *View) (*T, error) {
	if state, ok := view.State.(*T); ok {
		return state, nil
	}
	state := new(T)
	data, err := json.Marshal(view.State)
	if err == nil {
		err = json.Unmarshal(data, state)
	}
	if err != nil {
		return nil, fmt.Errorf("read the state of %s: %w", view.Game, err)
	}
	return state, nil
}
