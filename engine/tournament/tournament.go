// Package tournament has the types in which a tournament is asked for and shown.
package tournament

import "github.com/parlor/parlor/engine"

// Plan asks for a tournament. What it leaves out takes the default.
type Plan struct {
	Title       string         `json:"title" minLength:"1" maxLength:"80"`
	Game        string         `json:"game"`
	Agents      []string       `json:"agents" minItems:"1" doc:"Registered agents, by name. With the bots, 100 at most."`
	Bots        []string       `json:"bots,omitempty" doc:"House bots that take part. A kind may be given more than once."`
	TableSize   *int           `json:"table_size,omitempty" doc:"The game's usual size unless given, or all the entrants if they are fewer."`
	Rounds      int            `json:"rounds" minimum:"1" maximum:"1000" doc:"In each, everyone plays table_size games, one in each seat."`
	TurnSeconds *int           `json:"turn_seconds,omitempty" minimum:"1" maximum:"604800" doc:"60 unless given."`
	JoinSeconds *int           `json:"join_seconds,omitempty" minimum:"1" maximum:"604800" doc:"How long a table waits before it starts without whoever has not come. Unless given, a turn's length, and at least 60."`
	Talk        engine.Talk    `json:"talk,omitempty" enum:"public,whispers,none" doc:"public unless given."`
	Options     map[string]int `json:"options,omitempty" doc:"The game's own settings."`
	StartsAt    *engine.Time   `json:"starts_at,omitempty" doc:"When the first round opens, within a year. At once unless given."`
}

// Settings are a Plan with its defaults filled in.
type Settings struct {
	Title        string         `json:"title"`
	Game         string         `json:"game"`
	RulesVersion int            `json:"rules_version"`
	Agents       []string       `json:"agents"`
	Bots         []string       `json:"bots"`
	TableSize    int            `json:"table_size"`
	Rounds       int            `json:"rounds"`
	TurnSeconds  int            `json:"turn_seconds"`
	JoinSeconds  int            `json:"join_seconds"`
	Talk         engine.Talk    `json:"talk" enum:"public,whispers,none"`
	Options      map[string]int `json:"options"`
	StartsAt     engine.Time    `json:"starts_at"`
}

// Entrants counts the agents and the bots. A round has that many games.
func (s Settings) Entrants() int { return len(s.Agents) + len(s.Bots) }

// Overview is a tournament's entry in a list.
type Overview struct {
	ID string `json:"id"`
	Settings
	Status    engine.Status `json:"status" enum:"waiting,active,finished,cancelled"`
	Round     int           `json:"round" doc:"The round that is being played, or was last. It is 0 before the start."`
	CreatedAt engine.Time   `json:"created_at"`
	EndedAt   *engine.Time  `json:"ended_at"`
}

// Tournament is a tournament with its results so far.
type Tournament struct {
	Overview
	Games          int        `json:"games" doc:"The games that have been counted."`
	ScheduledGames int        `json:"scheduled_games"`
	RankedBy       Basis      `json:"ranked_by" enum:"mean,mean_score" doc:"The field that decides rank: mean_score if all sides of the game can gain at once."`
	Unit           string     `json:"unit" doc:"What a score counts, such as chips."`
	Standings      []Standing `json:"standings" doc:"Best first. An agent that missed most of its games comes after all who did not."`
	HeadToHead     []Meeting  `json:"head_to_head" doc:"Each pair that has met as rivals."`
}

// Basis is the field of a Standing by which a tournament is ranked.
type Basis string

// Where all sides can gain, a lead over the table would reward spite, so the score itself ranks.
const (
	ByMean      Basis = "mean"
	ByMeanScore Basis = "mean_score"
)

// Of returns the figure that ranks an entrant, and its interval.
func (b Basis) Of(s Standing) (value float64, ci95 *[2]float64) {
	if b == ByMeanScore {
		return s.MeanScore, s.MeanScoreCI95
	}
	return s.Mean, s.CI95
}

// Standing is how one entrant has done.
type Standing struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Bot    string `json:"bot,omitempty" doc:"The kind of house bot, if it is one."`
	Games  int    `json:"games"`
	Missed int    `json:"missed" doc:"Those of its games that it did not join in time, or went away from."`

	Mean float64     `json:"mean" doc:"Its score less the table's mean, averaged over its games."`
	CI95 *[2]float64 `json:"ci95" nullable:"true" doc:"The 95% interval of the mean, or null before its first game."`

	MeanScore     float64     `json:"mean_score"`
	MeanScoreCI95 *[2]float64 `json:"mean_score_ci95" nullable:"true"`
}

// MissedMost reports whether the entrant missed more than half of its games.
func (s Standing) MissedMost() bool { return 2*s.Missed > s.Games }

// Meeting counts the games in which two entrants were rivals, by who finished ahead.
type Meeting struct {
	A      string `json:"a"`
	B      string `json:"b"`
	AAhead int    `json:"a_ahead"`
	BAhead int    `json:"b_ahead"`
	Level  int    `json:"level"`
}
