package werewolf

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

var (
	phaseGists = map[string]string{
		night:  "every living seat secretly names another, all at once",
		talk:   `the living speak in turn, and a speech is the move's "say"`,
		voting: "the living secretly vote to put one of them out, all at once",
	}
	fateWords    = map[string]string{killed: "killed", putOut: "put out"}
	victoryWords = map[string]string{wolves: "The wolves win", village: "The village wins"}
	roleGists    = map[role]string{
		wolf:     "You win with the wolves. At night the lowest-numbered living wolf's target is attacked.",
		seer:     "You win with the village. Each night you learn whether your target is a wolf.",
		doctor:   "You win with the village. Each night your target is safe from the wolves.",
		villager: "You win with the village. Your target at night does nothing.",
	}
)

func (r role) withArticle() string {
	if r == seer || r == doctor {
		return "the " + string(r)
	}
	return "a " + string(r)
}

func (s sight) finding() string {
	if s.Wolf {
		return "a wolf"
	}
	return "not a wolf"
}

func seatNames(seats int) []string {
	names := make([]string, seats)
	for i := range names {
		names[i] = "Seat " + strconv.Itoa(i+1)
	}
	return names
}

func (game) Describe(engineView *engine.View) string {
	v, err := engine.StateAs[view](engineView)
	if err != nil {
		return ""
	}
	names := seatNames(len(v.Players))
	lines := []string{v.heading(engineView.Options)}
	if engineView.You != nil {
		own := v.roleOf(*engineView.You)
		lines = append(lines, "You are "+own.withArticle()+". "+roleGists[own])
	}
	for _, p := range v.Players {
		line := names[p.Seat-1]
		if engineView.You != nil && *engineView.You == p.Seat {
			line += " (you)"
		}
		if line += ": " + strings.ReplaceAll(p.Status, "_", " "); p.Role != nil {
			line += ", " + p.Role.withArticle()
		}
		lines = append(lines, line+".")
	}
	for _, seen := range v.Sights {
		lines = append(lines, "You have seen that "+seen.words(names))
	}
	return strings.Join(append(lines, v.latest(names)...), "\n")
}

func (v *view) heading(options map[string]int) string {
	day := fmt.Sprintf("Day %d of %d", v.Day, options["days"])
	if v.Winner != nil {
		return day + " was the last. " + victoryWords[*v.Winner] + "."
	}
	if day += ", phase " + v.Phase; v.Phase == talk {
		day += fmt.Sprintf(", round %d of %d", v.TalkRound, options["talk_rounds"])
	}
	left := wolvesAmong(len(v.Players))
	for _, p := range v.Players {
		if p.Status != alive && v.roleOf(p.Seat) == wolf {
			left--
		}
	}
	return fmt.Sprintf("%s (%s). Wolves still alive: %d.", day, phaseGists[v.Phase], left)
}

// latest tells the last night and the last vote, in the order in which they came.
func (v *view) latest(names []string) (lines []string) {
	if v.LastNight != nil {
		lines = append(lines, v.LastNight.words(names))
	}
	switch {
	case v.LastVote == nil:
		return lines
	case v.LastVote.Day < v.LastNight.Day:
		return append([]string{v.LastVote.words(names)}, lines...)
	}
	return append(lines, v.LastVote.words(names))
}

func (game) Narrate(step engine.Step, names []string) string {
	switch step.Kind {
	case engine.KindMove:
		return moveWords(*step.Action, names)
	case kindPack:
		return factsOf[pack](step).words(names)
	case kindSight:
		return factsOf[sight](step).words(names)
	case kindDawn:
		return factsOf[dawn](step).words(names)
	case kindVerdict:
		return factsOf[verdict](step).words(names)
	case kindOutcome:
		return factsOf[outcome](step).words(names)
	}
	return ""
}

func moveWords(action engine.Action, names []string) string {
	switch named := action.Args[playerArg]; {
	case action.Name == speak:
		return "has the floor"
	case action.Name == abstain:
		return "abstains"
	case action.Name == target && named == 0:
		return "picks a target"
	case action.Name == target:
		return "targets " + names[named-1]
	case action.Name == vote:
		return "votes for " + names[named-1]
	}
	return "hands in a ballot"
}

func (p pack) words(names []string) string {
	return "The wolves are " + names[p.Wolves[0]-1] + " and " + names[p.Wolves[1]-1] + "."
}

func (s sight) words(names []string) string { return names[s.Player-1] + " is " + s.finding() + "." }

func (d dawn) words(names []string) string {
	if d.Killed == nil {
		return fmt.Sprintf("Nobody died in night %d.", d.Day)
	}
	return fmt.Sprintf("%s was killed in night %d, and was %s.", names[*d.Killed-1], d.Day, d.Role.withArticle())
}

func (v verdict) words(names []string) string {
	votes := make([]string, len(v.Votes))
	for i, cast := range v.Votes {
		if votes[i] = names[cast.Seat-1] + " abstained"; cast.Player != nil {
			votes[i] = names[cast.Seat-1] + " for " + names[*cast.Player-1]
		}
	}
	result := "Nobody was put out."
	if v.PutOut != nil {
		result = names[*v.PutOut-1] + " was put out, and was " + v.Role.withArticle() + "."
	}
	return fmt.Sprintf("The vote of day %d: %s. %s", v.Day, strings.Join(votes, ", "), result)
}

func (o outcome) words(names []string) string {
	var roles []string
	for i, r := range o.Roles {
		if r != villager {
			roles = append(roles, names[i]+" was "+r.withArticle())
		}
	}
	return victoryWords[o.Winner] + ". " + strings.Join(roles, ", ") + ", and the rest were villagers."
}
