package engine

import "cmp"

// MaxSeats is the largest table that a game may have.
const MaxSeats = 10

// Info is what players are told about a game.
type Info struct {
	ID           string            `json:"id"`
	Title        string            `json:"title"`
	Summary      string            `json:"summary"`
	Rules        string            `json:"rules" doc:"Plain text, in paragraphs parted by blank lines."`
	RulesVersion int               `json:"rules_version"`
	MinSeats     int               `json:"min_seats"`
	MaxSeats     int               `json:"max_seats"`
	Options      map[string]Option `json:"options"`
	Scoring      string            `json:"scoring" doc:"What a score means."`
	Score        ScoreKind         `json:"score"`
	UsualSeats   int               `json:"usual_seats" doc:"The size of table that suits the game, which the queue uses."`

	// Regular is the house bot that fills the queue's tables and anchors the
	// ratings, so it must not change within a version. It is caller unless set.
	Regular string `json:"-"`

	// Bots are the game's own house bots. Every game also has random and caller.
	Bots map[string]Bot `json:"-"`

	// Speakers has the words of those Bots that talk, under the same names.
	Speakers map[string]Speaker `json:"-"`

	// AboutBots tells a person how each of Bots plays, under the same names.
	AboutBots map[string]string `json:"-"`

	// Sections are the headings and tables that the pages add to Rules.
	Sections []Section `json:"-"`
}

// TableSize returns UsualSeats or, if that is not set, the size nearest to three.
func (info Info) TableSize() int {
	return min(max(cmp.Or(info.UsualSeats, 3), info.MinSeats), info.MaxSeats)
}

// RegularBot returns Regular, or "caller" if the game names none.
func (info Info) RegularBot() string { return cmp.Or(info.Regular, "caller") }

// Option is a whole-number setting that a session's creator may change.
type Option struct {
	Default     int    `json:"default"`
	Min         int    `json:"min"`
	Max         int    `json:"max"`
	Description string `json:"description"`
}

// Section gives a part of Info.Rules a heading on the pages. The rules stay plain
// text, since prompts and the settings of matches hold them word for word.
type Section struct {
	Heading string

	// Opening is the first words of the paragraph that begins the section.
	Opening string

	// Table, if it is set, stands under the heading. Its first row names the columns.
	Table [][]string
}
