package engine

import "slices"

// Governor is a State that says who may talk, and who hears, while the game
// runs. The table's own Talk still applies.
type Governor interface {
	Voice(seat int) Voice
}

// Voice is how a seat may talk just now. The zero value is as at any table.
type Voice struct {
	Muted   string `json:"muted,omitempty" doc:"If set, you cannot talk now, and this says why."`
	Private bool   `json:"private,omitempty" doc:"What you say now is an aside: it reaches only heard_by, and nobody else can tell that you spoke."`
	HeardBy []int  `json:"heard_by,omitempty"`
}

// Voice returns how a seat may talk now. HeardBy leaves out the seat itself.
func (s *Session) Voice(seat int) Voice {
	governor, ok := s.state.(Governor)
	if !ok || s.data.Status != Active || s.data.Talk == TalkNone || !s.hasSeat(seat) {
		return Voice{}
	}
	voice := governor.Voice(seat)
	voice.Private = voice.Audience(seat, 0) != nil
	voice.HeardBy = slices.DeleteFunc(slices.Clone(voice.HeardBy), func(other int) bool { return other == seat })
	return voice
}

// Audience returns who may read what a speaker says in this voice, the speaker
// too, or nil if it is no aside. A whisper narrows it to the seat whispered to.
func (v Voice) Audience(speaker, to int) []int {
	if !v.Private && len(v.HeardBy) == 0 {
		return nil
	}
	audience := []int{speaker}
	for _, seat := range v.HeardBy {
		if to == 0 || to == seat {
			audience = append(audience, seat)
		}
	}
	slices.Sort(audience)
	return slices.Compact(audience)
}
