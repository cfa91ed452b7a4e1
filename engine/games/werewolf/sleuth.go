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
	claimsSeer = "I am the seer"
	accuses    = "Seat %d is a wolf"
	clears     = "Seat %d is not a wolf"
	proposes   = "vote for Seat %d"
	hunts      = "target Seat %d"
)

// sleuth is the house bot. It weighs claims and votes, joins the village on one
// suspect, and as a wolf goes after the seer.
func sleuth(of *engine.View, rng *rand.Rand) engine.Action {
	m := mindOf(of)
	switch {
	case m == nil || m.Phase == talk:
		return of.DefaultAction.Action
	case m.Phase == voting:
		return naming(vote, m.suspect())
	}
	rng.Shuffle(len(m.others), func(i, j int) { m.others[i], m.others[j] = m.others[j], m.others[i] })
	return naming(target, m.best(m.worthAtNight))
}

func sleuthSays(of *engine.View, action engine.Action) string {
	m := mindOf(of)
	switch {
	case m != nil && action.Name == speak:
		return m.speech()
	case len(of.Voice.HeardBy) > 0 && action.Name == target:
		return fmt.Sprintf("I will "+hunts+".", action.Args[playerArg])
	}
	return ""
}

// mind is what the sleuth has to go on.
type mind struct {
	*view
	me     int
	own    role
	chat   []engine.Step
	others []int // The living, in an order that every sleuth at the table shares.
}

func mindOf(of *engine.View) *mind {
	v, err := engine.StateAs[view](of)
	if err != nil {
		return nil
	}
	m := &mind{view: v, me: *of.You, own: v.roleOf(*of.You), chat: of.RecentMessages}
	// With no evidence, an agreed guess still beats a tied vote.
	order := rand.New(rand.NewPCG(dice.Draw(of.Commitment, "suspects"), uint64(v.Day)))
	for _, i := range order.Perm(len(v.Players)) {
		if p := v.Players[i]; p.Status == alive && p.Seat != m.me {
			m.others = append(m.others, p.Seat)
		}
	}
	return m
}

// best returns the first of the others that is worth the most.
func (m *mind) best(worth func(seat int) int) int {
	return slices.MaxFunc(m.others, func(a, b int) int { return cmp.Compare(worth(a), worth(b)) })
}

// said reports whether a seat's recent chat has a phrase, in any letter case.
func (m *mind) said(speaker int, phrase string, args ...any) bool {
	phrase = strings.ToLower(fmt.Sprintf(phrase, args...))
	return slices.ContainsFunc(m.chat, func(line engine.Step) bool {
		if line.Seat != speaker {
			return false
		}
		_, rest, found := strings.Cut(strings.ToLower(line.Text), phrase)
		return found && !strings.HasPrefix(rest, "0") // Seat 1 is not seat 10.
	})
}

func (m *mind) sightOf(seat int) (seen sight, ok bool) {
	if i := slices.IndexFunc(m.Sights, func(s sight) bool { return s.Player == seat }); i >= 0 {
		return m.Sights[i], true
	}
	return sight{}, false
}

func (m *mind) worthAtNight(seat int) int {
	_, isSeen := m.sightOf(seat)
	switch {
	case m.roleOf(seat) == wolf || isSeen:
		return -1
	case m.own == wolf && slices.ContainsFunc(m.others, func(mate int) bool { return m.roleOf(mate) == wolf && m.said(mate, hunts, seat) }):
		return 1
	case m.own != seer && m.said(seat, claimsSeer):
		return 2
	}
	return 0
}

func (m *mind) suspect() int { return m.best(m.suspicion) }

// certain outweighs all hearsay.
const certain = 1000

func (m *mind) suspicion(seat int) int {
	if seen, ok := m.sightOf(seat); ok && seen.Wolf {
		return certain
	} else if ok || m.roleOf(seat) == wolf { // Only a wolf knows a living wolf.
		return -certain
	}
	suspicion := m.suspicionOfVote(seat)
	if m.said(seat, claimsSeer) && (m.said(seat, accuses, m.me) || m.knowsSeer()) {
		suspicion += certain / 2
	}
	for _, p := range m.Players {
		switch trust := m.trustIn(p.Seat); {
		case p.Seat == m.me:
		case m.said(p.Seat, accuses, seat):
			suspicion += trust
		case m.said(p.Seat, clears, seat):
			suspicion -= trust
		case m.said(p.Seat, proposes, seat):
			suspicion += min(trust, 1)
		}
	}
	return suspicion
}

// knowsSeer reports whether a living seat's claim to be the seer must be false.
func (m *mind) knowsSeer() bool {
	return slices.ContainsFunc(m.Players, func(p seenPlayer) bool { return m.roleOf(p.Seat) == seer })
}

func (m *mind) trustIn(speaker int) int {
	switch known := m.roleOf(speaker); {
	case known == seer:
		return 100
	case known == wolf && m.own != wolf:
		return 0
	case !m.said(speaker, claimsSeer):
		return 2
	case m.knowsSeer():
		return 0
	}
	return 20
}

// suspicionOfVote thinks well of a seat that helped to put out a wolf.
func (m *mind) suspicionOfVote(seat int) int {
	last := m.LastVote
	if last == nil || last.PutOut == nil {
		return 0
	}
	helped := slices.ContainsFunc(last.Votes, func(cast ballot) bool {
		return cast.Seat == seat && cast.Player != nil && *cast.Player == *last.PutOut
	})
	switch {
	case helped && last.Role == wolf:
		return -5
	case helped && m.said(seat, claimsSeer) && m.said(seat, accuses, *last.PutOut):
		return certain / 2
	}
	return 0
}

func (m *mind) speech() string {
	suspect := m.suspect()
	seen, _ := m.sightOf(suspect)
	isCornered := m.own == wolf && m.said(suspect, claimsSeer) && m.said(suspect, accuses, m.me)
	if seen.Wolf || isCornered {
		return fmt.Sprintf(claimsSeer+". "+accuses+".", suspect)
	}
	for _, seat := range m.others {
		if _, isCleared := m.sightOf(seat); isCleared && m.Day > 1 {
			return fmt.Sprintf(claimsSeer+". "+clears+". I will "+proposes+".", seat, suspect)
		}
	}
	return fmt.Sprintf("I will "+proposes+".", suspect)
}
