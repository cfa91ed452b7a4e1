package engine

import (
	"maps"

	"github.com/parlor/parlor/engine/dice"
)

// This file is the one door for secrets: it alone turns a session or a step
// into what a viewer may see.

// Summary is the part of a session that lists show. It holds no secrets.
type Summary struct {
	ID        string `json:"id"`
	Game      string `json:"game"`
	Status    Status `json:"status" enum:"waiting,active,finished,cancelled"`
	CreatedAt Time   `json:"created_at"`
	Seats     []Seat `json:"seats"`
	Listed    bool   `json:"listed"`
	Seeded    bool   `json:"seeded" doc:"Whether the creator chose the seed or any dice, and so may know them."`
	Rated     bool   `json:"rated"`
}

// Seat is who sits somewhere and, once the game is finished, how they did.
type Seat struct {
	Seat       int    `json:"seat"`
	Name       string `json:"name" doc:"Empty while the seat is open."`
	Open       bool   `json:"open,omitempty"`
	Bot        string `json:"bot,omitempty" doc:"The kind of house bot, if it is one."`
	Registered bool   `json:"registered"`
	Away       bool   `json:"away"`
	Score      *int   `json:"score"`
	Rank       *int   `json:"rank"`
}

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
	Text           string `json:"text" doc:"The position in plain words."`

	Options     map[string]int `json:"options"`
	TurnSeconds int            `json:"turn_seconds"`
	Talk        Talk           `json:"talk" enum:"public,whispers,none"`
	RevealSeed  bool           `json:"reveal_seed"`
	Commitment  string         `json:"commitment" doc:"The hex SHA-256 of the seed."`
	Seed        *string        `json:"seed" doc:"Null until the session is finished."`
	Dice        map[string]int `json:"dice" nullable:"true" doc:"The rolls that the creator fixed, if any, once the session is finished."`
}

// View returns the session as a seat, or a Spectator, may see it.
func (s *Session) View(viewer int) *View {
	view := s.wordlessView(viewer)
	view.Text = describe(s.game, view)
	return view
}

func (s *Session) wordlessView(viewer int) *View {
	view := &View{
		Summary: s.Summary(), RulesVersion: s.RulesVersion, EndedAt: s.EndedAt.orNil(),
		Seq: s.LastSeq, Turn: s.TurnCount, Moves: s.Moves,
		ToAct: append([]int{}, s.toAct()...), Deadline: s.DueAt.orNil(), LegalActions: s.choices(viewer),
		RecentMessages: make([]Step, len(s.Recent)),
		Options:        maps.Clone(s.Options), TurnSeconds: s.TurnSeconds, Talk: s.Talk,
		RevealSeed: !s.HideSeed, Commitment: s.commitment(),
	}
	if viewer != Spectator {
		view.You = &viewer
	}
	if len(view.LegalActions) > 0 {
		view.DefaultAction = new(s.defaultChoice(viewer))
	}
	if s.state != nil {
		view.State = s.state.View(viewer)
	}
	for i, message := range s.Recent {
		view.RecentMessages[i] = s.Show(message.step(), viewer)
	}
	if s.seedIsPublic() {
		view.Seed, view.Dice = new(s.Seed), maps.Clone(s.Fixed)
	}
	return view
}

// Summary returns what a list shows of the session.
func (s *Session) Summary() Summary {
	seats := make([]Seat, len(s.Seats))
	for i, seat := range s.Seats {
		seats[i] = Seat{Seat: i + 1, Name: seat.Name, Open: seat.open(), Bot: seat.Bot, Registered: seat.Registered, Away: seat.away()}
	}
	scores := s.scores()
	for i, rank := range ranks(scores) {
		seats[i].Score, seats[i].Rank = new(scores[i]), new(rank)
	}
	return Summary{
		ID: s.SessionID, Game: s.GameID, Status: s.Stage, CreatedAt: Time{s.CreatedAt.time()},
		Seats: seats, Listed: !s.Unlisted, Seeded: s.Seeded, Rated: s.Rated,
	}
}

// Show returns one of the session's steps as a seat, or a Spectator, may see it.
func (s *Session) Show(raw RawStep, viewer int) Step {
	step := raw.step
	if s.Stage.Ended() || (viewer != Spectator && viewer == step.Seat) {
		return step
	}
	step.Note = ""
	if raw.secret {
		step.Action = &Action{Name: step.Action.Name}
	}
	if step.To != 0 && step.To != viewer {
		step.Text = ""
	}
	return step
}

func (s *Session) seedIsPublic() bool { return s.Stage == Finished && !s.HideSeed }

func (s *Session) commitment() string { return dice.Commitment(s.Seed) }
