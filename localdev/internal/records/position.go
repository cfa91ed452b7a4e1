package records

import (
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// position is the table just before a move, and what the move lost there. What is not known is left empty.
type position struct {
	dice, cards, board, role, holding, phase string
	strength, loss                           *float64
	chapter, pot, toCall, stack, fromButton  *int
}

// positionsOf returns the position before each move, by seq, or none at all if
// the replay does not agree with the record.
func positionsOf(catalog engine.Catalog, record *client.Record) (map[int]position, error) {
	r, err := replayOf(catalog, record)
	if err != nil {
		return nil, err
	}
	positions := map[int]position{}
	r.beforeMove = func(step engine.Step) { positions[step.Seq] = r.positionIn(r.viewBefore(step)) }
	run := r.run
	if record.Session.Seed == nil {
		run = r.runOnShownDice
	}
	if err := run(); err != nil {
		return nil, err
	}
	if engine.CheckReviewable(r.game, record.Session) != nil {
		return positions, nil
	}
	review, err := r.review()
	if err != nil {
		return nil, err
	}
	for _, decision := range review.Decisions {
		p := positions[decision.Seq]
		p.loss = decision.Loss
		positions[decision.Seq] = p
	}
	return positions, nil
}

// viewBefore returns what a move's seat saw, but for the chat, the text and the deadline.
func (r *replay) viewBefore(move engine.Step) *engine.View {
	ended, seat := r.record.Session, move.Seat
	view := &engine.View{
		Summary: ended.Summary, RulesVersion: ended.RulesVersion, Seq: move.Seq - 1, Turn: r.turn, Moves: r.moves,
		You: &seat, ToAct: slices.Clone(r.state.ToAct()), LegalActions: r.state.Choices(seat),
		State: r.state.View(seat), Voice: r.voiceOf(seat),
		Options: r.table.Options, TurnSeconds: ended.TurnSeconds, Talk: ended.Talk, RevealSeed: ended.RevealSeed, Commitment: ended.Commitment,
	}
	view.Status, view.Seats = engine.Active, make([]engine.Seat, len(ended.Seats))
	for i, now := range ended.Seats {
		view.Seats[i] = engine.Seat{Seat: i + 1, Name: now.Name, Bot: now.Bot, Registered: now.Registered, Away: r.isAway(i + 1)}
	}
	byDefault := r.state.Default(seat)
	for i, choice := range view.LegalActions {
		choice.Turn = r.turn
		if view.LegalActions[i] = choice; matchesChoice(byDefault, choice) {
			choice.Action = byDefault
			view.DefaultAction = &choice
		}
	}
	return view
}

func (r *replay) positionIn(view *engine.View) (p position) {
	state, _ := asDecodedJSON(view.State).(map[string]any)
	p.phase, _ = state["phase"].(string)
	if toCall, ok := state["to_call"].(float64); ok {
		p.toCall = new(int(toCall))
	}
	if scene := engine.Draw(r.game, view); scene != nil {
		p.read(scene, *view.You)
	}
	if appraiser, ok := r.game.(engine.Appraiser); ok {
		if strength, isKnown := appraiser.Strength(view); isKnown {
			p.strength = &strength
		}
	}
	return p
}

func (p *position) read(scene *engine.Scene, seat int) {
	p.pot, p.board = scene.Pot, listOf(scene.Board, cardName)
	if scene.Chapter > 0 {
		p.chapter = &scene.Chapter
	}
	if seat > len(scene.Places) {
		return
	}
	place := scene.Places[seat-1]
	p.stack, p.fromButton = place.Chips, fromButton(scene.Places, seat)
	p.dice, p.cards = listOf(place.Dice, dieValue), listOf(place.Cards, cardName)
	if isDealtTo(place) { // Any other caption is about something else.
		p.holding = place.Caption
	}
	if place.Role != nil {
		p.role = place.Role.Name
	}
}

func dieValue(die engine.Die) int       { return die.Value }
func cardName(card engine.Card) string  { return card.Name }
func isDealtTo(place engine.Place) bool { return len(place.Dice)+len(place.Cards) > 0 }

// listOf writes JSON, with null for each piece that is unseen, or "" if they all are.
func listOf[Piece any, Face comparable](pieces []Piece, faceOf func(Piece) Face) string {
	var unseen Face
	faces, isAnySeen := make([]*Face, len(pieces)), false
	for i, piece := range pieces {
		if face := faceOf(piece); face != unseen {
			faces[i], isAnySeen = &face, true
		}
	}
	if !isAnySeen {
		return ""
	}
	return jsonText(faces)
}

// fromButton counts leftwards from the button, over the seats that were dealt in.
func fromButton(places []engine.Place, seat int) *int {
	at := slices.IndexFunc(places, func(place engine.Place) bool { return place.Button })
	if at < 0 {
		return nil
	}
	count := 0
	for at != seat-1 {
		if at = (at + 1) % len(places); !places[at].Idle || isDealtTo(places[at]) {
			count++
		}
	}
	return &count
}
