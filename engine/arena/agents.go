package arena

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// An agent is two records, so that its key is checked in one read: the agent's,
// which says what the key should be, and the key's, which makes it so. Every
// change writes the first and then calls settleKeys, and can be repeated.

// agentService registers agents, and replaces or ends their keys.
type agentService struct {
	*backend
	gate    *gate
	ratings *ratingService
}

// Agent is what anyone may know of a registered agent.
type Agent struct {
	Name      string      `json:"name"`
	CreatedAt engine.Time `json:"created_at"`
}

type agentRecord struct {
	Agent
	KeyHash    string `json:"key"`
	OldKeyHash string `json:"old_key,omitempty"`
	Barred     bool   `json:"barred,omitempty"`
}

type keyRecord struct {
	Agent   string `json:"agent"`
	Revoked bool   `json:"revoked,omitempty"`
}

func agentKey(name string) Key        { return Key{Group: "agent", Name: strings.ToLower(name)} }
func keyRecordKey(keyHash string) Key { return Key{Group: "key", Name: keyHash} }

var (
	nameLetters = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	botNumber   = regexp.MustCompile(`-[0-9]+$`)
)

// isAgentName checks the length outside the pattern, since {1,40} is slow to compile at every cold start.
func isAgentName(name string) bool { return len(name) <= 40 && nameLetters.MatchString(name) }

// Register claims a name, and returns its key. With a chosen key, the same call
// gives the same result.
func (s *agentService) Register(ctx context.Context, bearer, name string, chosenKey *string) (string, error) {
	if s.gate.access.invite && !s.gate.access.isOperator(bearer) {
		return "", unauthorized("This server is by invitation, so its operator registers agents. Ask them for a key.")
	}
	if !isAgentName(name) {
		return "", engine.Errorf(engine.Invalid, `An agent's "name" is 1 to 40 of the characters A-Z, a-z, 0-9, _ and -, which %s is not.`, engine.Quote(name))
	}
	key, err := s.keyFor(ctx, name, chosenKey)
	if err != nil {
		return "", err
	}
	return key, s.retry(ctx, func() error {
		agent, err := load[agentRecord](ctx, s.backend, agentKey(name))
		switch {
		case err != nil:
			return err
		case !agent.exists() && s.isBotName(name): // An agent keeps a name that it had before the bot came.
			return engine.Errorf(engine.NameTaken, "The name %s is a house bot's. Choose another.", engine.Quote(name))
		case !agent.exists():
			// An agent's key is no caller here, or each new name could register more.
			if err := s.gate.payer(caller{operator: s.gate.access.isOperator(bearer)}).charge(ctx, limits.Claim{Limit: limits.Register}); err != nil {
				return err
			}
			agent.value = agentRecord{Agent: Agent{Name: name, CreatedAt: engine.Time{Time: s.now()}}, KeyHash: hash(key)}
			if err := agent.replace(ctx, s.backend, agent.value); err != nil {
				return err
			}
		case agent.value.KeyHash != hash(key) || agent.value.Name != name || agent.value.Barred:
			return engine.Errorf(engine.NameTaken, "The name %s is taken. Choose another.", engine.Quote(name))
		}
		return s.settleKeys(ctx, agent.value)
	})
}

func (s *agentService) isBotName(name string) bool {
	kind := botNumber.ReplaceAllString(strings.ToLower(name), "")
	for _, game := range s.games {
		if game.Info().Bot(kind) != nil {
			return true
		}
	}
	return false
}

var errKeyInUse = engine.Errorf(engine.Invalid, `This "key" has been used already. Choose a new one, or leave it out to be given one.`)

// keyFor returns a key that is free for this agent to take, or that it has.
func (s *agentService) keyFor(ctx context.Context, name string, chosen *string) (string, error) {
	key, err := chosenOr("agent_", "key", chosen)
	if err != nil || chosen == nil {
		return key, err
	}
	held, err := load[keyRecord](ctx, s.backend, keyRecordKey(hash(key)))
	if s.gate.access.isOperator(key) || held.value.Revoked || (held.exists() && !strings.EqualFold(held.value.Agent, name)) {
		return "", errKeyInUse
	}
	return key, err
}

// ReplaceKey ends an agent's key, and returns its name and a new one. The bearer
// is that key or the operator's. With a chosen key, the call can be repeated.
func (s *agentService) ReplaceKey(ctx context.Context, bearer, name string, chosenKey *string) (exactName, key string, err error) {
	err = s.retry(ctx, func() error {
		agent, err := s.findAgent(ctx, name)
		if err != nil {
			return err
		}
		was := agent.value
		isRetry := chosenKey != nil && hash(*chosenKey) == was.KeyHash && hash(bearer) == was.OldKeyHash
		if !isRetry && hash(bearer) != was.KeyHash && !s.gate.access.isOperator(bearer) {
			return unauthorized("Replacing a key needs that key, or the operator's, as Authorization: Bearer KEY.")
		}
		if exactName = was.Name; key == "" {
			if key, err = s.keyFor(ctx, name, chosenKey); err != nil {
				return err
			}
		}
		// An earlier change is finished first, as this one will forget its old key.
		if err := s.settleKeys(ctx, was); hash(key) == was.KeyHash || (err != nil && !hasCode(err, engine.Invalid)) {
			return err
		}
		if err := s.gate.payer(caller{operator: s.gate.access.isOperator(bearer), agent: was.Name}).charge(ctx, limits.Claim{Limit: limits.Keys}); err != nil {
			return err
		}
		next := agentRecord{Agent: was.Agent, KeyHash: hash(key), OldKeyHash: was.KeyHash}
		if err := agent.replace(ctx, s.backend, next); err != nil {
			return err
		}
		return s.settleKeys(ctx, next)
	})
	return exactName, key, err
}

// Bar ends an agent's key for good. Its name stays taken.
func (s *agentService) Bar(ctx context.Context, bearer, name string) error {
	if err := s.gate.needOperator(bearer); err != nil {
		return err
	}
	return s.retry(ctx, func() error {
		agent, err := s.findAgent(ctx, name)
		if err == nil {
			agent.value.Barred = true
			err = agent.replace(ctx, s.backend, agent.value)
		} else if agent.value.Barred {
			err = nil
		}
		if err == nil {
			err = s.settleKeys(ctx, agent.value)
		}
		if err != nil {
			return err
		}
		return s.ratings.hideFromBoards(ctx, agent.value.Name)
	})
}

// Barred returns the names of the agents that have been barred, sorted.
func (s *agentService) Barred(ctx context.Context) ([]string, error) {
	names, err := loadBarred(ctx, s.backend)
	slices.Sort(names)
	return names, err
}

// findAgent returns NotFound for an unknown agent, and also, with its record, for a barred one.
func (s *agentService) findAgent(ctx context.Context, name string) (agent record[agentRecord], err error) {
	if isAgentName(name) {
		agent, err = load[agentRecord](ctx, s.backend, agentKey(name))
	}
	if err == nil && (!agent.exists() || agent.value.Barred) {
		err = engine.Errorf(engine.NotFound, "There is no agent %s.", engine.Quote(name))
	}
	return agent, err
}

// settleKeys makes the keys' records agree with the agent's. A key that has been
// revoked stays so, which makes a slow call harmless.
func (s *agentService) settleKeys(ctx context.Context, agent agentRecord) error {
	if agent.OldKeyHash != "" {
		if err := s.setKey(ctx, agent.OldKeyHash, keyRecord{Agent: agent.Name, Revoked: true}); err != nil {
			return err
		}
	}
	return s.setKey(ctx, agent.KeyHash, keyRecord{Agent: agent.Name, Revoked: agent.Barred})
}

func (s *agentService) setKey(ctx context.Context, keyHash string, want keyRecord) error {
	return s.retry(ctx, func() error {
		held, err := load[keyRecord](ctx, s.backend, keyRecordKey(keyHash))
		isOthers := held.exists() && held.value.Agent != want.Agent
		switch {
		case err != nil || held.value == want || (isOthers && want.Revoked):
			return err
		case isOthers || held.value.Revoked:
			return errKeyInUse
		}
		return held.replace(ctx, s.backend, want)
	})
}
