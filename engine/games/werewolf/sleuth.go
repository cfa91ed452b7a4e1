package werewolf

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// The phrases that the sleuth says, and listens for in anyone's recent chat.
const (
	saysSeer    = "I am the seer"
	saysWolf    = "Seat %d is a wolf"
	saysNotWolf = "Seat %d is not a wolf"
	saysVote    = "vote for Seat %d"
	saysTarget  = "target Seat %d"
)

// sleuth is the house bot. It weighs claims and votes, joins the village on one
// suspect, and as a wolf goes after the seer.
func sleuth(engineView *engine.View, rng *rand.Rand) engine.Action {
	k := knowledgeOf(engineView)
	switch {
	case k == nil || k.Phase == talk:
		return engineView.DefaultAction.Action
	case k.Phase == voting:
		return actionAgainst(vote, k.suspect())
	}
	rng.Shuffle(len(k.others), func(i, j int) { k.others[i], k.others[j] = k.others[j], k.others[i] })
	return actionAgainst(target, k.best(k.nightPriority))
}

// sleuthSays returns the words that go with the sleuth's move: a speech by day, and by
// night its target, for the other wolf.
func sleuthSays(engineView *engine.View, action engine.Action) string {
	k := knowledgeOf(engineView)
	switch {
	case k != nil && action.Name == speak:
		return k.speech()
	case len(engineView.Voice.HeardBy) > 0 && action.Name == target:
		return fmt.Sprintf("I will "+saysTarget+".", action.Args[playerArg])
	}
	return ""
}

// knowledge is what the sleuth has to go on: its view, and the recent chat.
type knowledge struct {
	*view
	me     int
	own    role
	chat   []engine.Step
	others []int // The living, in an order that every sleuth at the table shares.
}

// knowledgeOf returns nil if the view is not one of this game.
func knowledgeOf(engineView *engine.View) *knowledge {
	v, err := engine.StateAs[view](engineView)
	if err != nil {
		return nil
	}
	k := &knowledge{view: v, me: *engineView.You, own: v.roleOf(*engineView.You), chat: engineView.RecentMessages}
	// With no evidence, an agreed guess still beats a tied vote.
	order := rand.New(rand.NewPCG(dice.Draw(engineView.Commitment, "suspects"), uint64(v.Day)))
	for _, i := range order.Perm(len(v.Players)) {
		if p := v.Players[i]; p.Status == alive && p.Seat != k.me {
			k.others = append(k.others, p.Seat)
		}
	}
	return k
}

// best returns the living opponent with the greatest worth, and the first of them after a tie.
func (k *knowledge) best(worth func(seat int) int) int {
	return slices.MaxFunc(k.others, func(a, b int) int { return cmp.Compare(worth(a), worth(b)) })
}

// said reports whether a seat's recent chat has a phrase, in any letter case.
func (k *knowledge) said(speaker int, phrase string, args ...any) bool {
	phrase = strings.ToLower(fmt.Sprintf(phrase, args...))
	return slices.ContainsFunc(k.chat, func(line engine.Step) bool {
		if line.Seat != speaker {
			return false
		}
		_, rest, found := strings.Cut(strings.ToLower(line.Text), phrase)
		return found && !strings.HasPrefix(rest, "0") // Seat 1 is not seat 10.
	})
}

func (k *knowledge) sightOf(seat int) (seen sight, ok bool) {
	if i := slices.IndexFunc(k.Sights, func(s sight) bool { return s.Player == seat }); i >= 0 {
		return k.Sights[i], true
	}
	return sight{}, false
}

// nightPriority rates a seat as the sleuth's target. One who claims to be the seer comes
// first, then the other wolf's target. Known wolves, and seats that the seer has seen,
// come last.
func (k *knowledge) nightPriority(seat int) int {
	_, isSeen := k.sightOf(seat)
	switch {
	case k.roleOf(seat) == wolf || isSeen:
		return -1
	case k.own == wolf && slices.ContainsFunc(k.others, func(mate int) bool { return k.roleOf(mate) == wolf && k.said(mate, saysTarget, seat) }):
		return 1
	case k.own != seer && k.said(seat, saysSeer):
		return 2
	}
	return 0
}

func (k *knowledge) suspect() int { return k.best(k.suspicion) }

// certain is the suspicion of a known wolf. It outweighs anything that others say.
const certain = 1000

// suspicion rates how likely a seat is to be a wolf or, if the sleuth is one, how much it
// wants the seat out.
func (k *knowledge) suspicion(seat int) int {
	if seen, ok := k.sightOf(seat); ok && seen.Wolf {
		return certain
	} else if ok || k.roleOf(seat) == wolf { // Only a wolf knows a living wolf.
		return -certain
	}
	suspicion := k.suspicionOfVote(seat)
	if k.said(seat, saysSeer) && (k.said(seat, saysWolf, k.me) || k.knowsSeer()) {
		suspicion += certain / 2
	}
	for _, p := range k.Players {
		switch trust := k.trustIn(p.Seat); {
		case p.Seat == k.me:
		case k.said(p.Seat, saysWolf, seat):
			suspicion += trust
		case k.said(p.Seat, saysNotWolf, seat):
			suspicion -= trust
		case k.said(p.Seat, saysVote, seat):
			suspicion += min(trust, 1)
		}
	}
	return suspicion
}

// knowsSeer reports whether the sleuth knows who the seer is, so that anyone else's claim
// to be is false.
func (k *knowledge) knowsSeer() bool {
	return slices.ContainsFunc(k.Players, func(p seenPlayer) bool { return k.roleOf(p.Seat) == seer })
}

// trustIn returns how much a speaker's word adds to a seat's suspicion, or takes from it.
func (k *knowledge) trustIn(speaker int) int {
	switch known := k.roleOf(speaker); {
	case known == seer:
		return 100
	case known == wolf && k.own != wolf:
		return 0
	case !k.said(speaker, saysSeer):
		return 2
	case k.knowsSeer():
		return 0
	}
	return 20
}

// suspicionOfVote judges a seat by the last vote. Helping to put out a wolf lowers
// suspicion. Claiming, as the seer, that a villager was a wolf raises it greatly.
func (k *knowledge) suspicionOfVote(seat int) int {
	last := k.LastVote
	if last == nil || last.PutOut == nil {
		return 0
	}
	helped := slices.ContainsFunc(last.Votes, func(cast ballot) bool {
		return cast.Seat == seat && cast.Player != nil && *cast.Player == *last.PutOut
	})
	switch {
	case helped && last.Role == wolf:
		return -5
	case helped && k.said(seat, saysSeer) && k.said(seat, saysWolf, *last.PutOut):
		return certain / 2
	}
	return 0
}

func (k *knowledge) speech() string {
	suspect := k.suspect()
	seen, _ := k.sightOf(suspect)
	isCornered := k.own == wolf && k.said(suspect, saysSeer) && k.said(suspect, saysWolf, k.me)
	if seen.Wolf || isCornered {
		return fmt.Sprintf(saysSeer+". "+saysWolf+".", suspect)
	}
	for _, seat := range k.others {
		if _, isCleared := k.sightOf(seat); isCleared && k.Day > 1 {
			return fmt.Sprintf(saysSeer+". "+saysNotWolf+". I will "+saysVote+".", seat, suspect)
		}
	}
	return fmt.Sprintf("I will "+saysVote+".", suspect)
}
