package match

// kind has the words and the limits in which a match and an exam differ.
type kind struct {
	name, withArticle string
	preposition       string // Before a game's name.
	deal              string // What a user calls one.

	fewestPlayers, mostDeals int
}

var (
	aMatch = kind{name: "match", withArticle: "a match", preposition: "of", deal: "deal", fewestPlayers: 2, mostDeals: 1_000_000}
	anExam = kind{name: "exam", withArticle: "an exam", preposition: "in", deal: "hand", fewestPlayers: 1, mostDeals: 100_000}
)

func (k kind) settingsFile() string { return k.name + ".json" }

func (c *Config) kind() kind {
	if c.Exam {
		return anExam
	}
	return aMatch
}

func (r *Result) kind() kind {
	if r.Hands > 0 {
		return anExam
	}
	return aMatch
}
