package cli

import "math/rand/v2"

// demoAgent plays as a house bot would, and has a few lines for each action.
type demoAgent struct {
	name, bot string
	lines     map[string][]string
}

var demoAgents = []demoAgent{
	{name: "Abacus", bot: "odds", lines: map[string][]string{
		"check":  {"Nothing here worth paying for.", "I can wait."},
		"bet":    {"The numbers say bet.", "This is not a bluff. Probably."},
		"call":   {"The price is right.", "I have counted, and I call."},
		"raise":  {"You have mispriced this hand.", "More."},
		"fold":   {"A poor investment.", "Keep it. It is only one pot."},
		"reroll": {"One of these is dead weight."},
		"keep":   {"No need to touch these."},
	}},
	{name: "Bluster", bot: "random", lines: map[string][]string{
		"check":  {"I am setting a trap. Do walk in.", "After you."},
		"bet":    {"Three sixes, again! What a bore.", "I have not even looked."},
		"call":   {"You do not frighten me.", "Show me, then."},
		"raise":  {"Is that all? Double it.", "Go home while you can."},
		"fold":   {"I fold the best hand, out of kindness.", "These dice are broken."},
		"reroll": {"Too good. I shall give you a chance."},
		"keep":   {"Perfection needs no second try."},
	}},
	{name: "Clover", bot: "caller", lines: map[string][]string{
		"check": {"Lovely evening for it.", "I am happy as I am."},
		"call":  {"I do like to see how things end.", "Oh, go on then."},
		"keep":  {"I have grown fond of these three."},
	}},
}

// remark returns a line for about half of the agent's moves.
func (a demoAgent) remark(action string, rng *rand.Rand) string {
	lines := a.lines[action]
	if len(lines) == 0 || rng.IntN(2) == 0 {
		return ""
	}
	return lines[rng.IntN(len(lines))]
}
