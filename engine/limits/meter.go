package limits

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// meter is one account's part in a request.
type meter interface {
	// check returns a refusal if there is no room. It takes nothing, and seldom writes.
	check(ctx context.Context) error

	// take reports false if others have used the room since check.
	take(ctx context.Context) (bool, error)

	release(ctx context.Context)
}

func checkAll(ctx context.Context, meters []meter) error {
	for _, m := range meters {
		if err := m.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// takeOrRefuse takes from a meter, and checks again each time that a rival request got
// there first. It gives up after a few tries.
func takeOrRefuse(ctx context.Context, m meter) error {
	for range 4 {
		if isTaken, err := m.take(ctx); isTaken || err != nil {
			return err
		}
		if err := m.check(ctx); err != nil {
			return err
		}
	}
	return Refuse(time.Second, "Your other requests keep taking the last of an allowance.")
}

// meters returns a meter for each account that the claims draw on. The holds come first,
// since only they can be given back if a later meter refuses.
func (l *Limiter) meters(ctx context.Context, agent string, claims []Claim) []meter {
	if l == nil {
		return nil
	}
	address := Network(AddressIn(ctx)).String()
	var holds, rates []meter
	for _, claim := range claims {
		account := func(caller string) string {
			return strings.ToLower(strings.TrimSuffix(string(claim.Limit)+"#"+caller+"#"+claim.Toward, "#"))
		}
		allowed := allowance{l, claim.Limit, l.settings.figures[claim.Limit], "one address", account(address)}
		isAgents := agent != "" && !claim.ByAddress
		if isAgents {
			allowed.who, allowed.key = "one agent", account("@"+agent)
		}
		switch {
		case allowed.count == 0:
		case allowed.period == 0:
			holds = append(holds, &holdMeter{allowance: allowed, claim: claim})
		default:
			rates = append(rates, &rateMeter{allowance: allowed, cost: max(claim.Cost, 1)})
			if crowd := l.settings.Most(Crowd); isAgents && crowd > 0 {
				allowed.count, allowed.who, allowed.key = allowed.count*crowd, "all the agents at one address", account("@#"+address)
				rates = append(rates, &rateMeter{allowance: allowed, cost: max(claim.Cost, 1)})
			}
		}
	}
	return append(holds, rates...)
}

// allowance is one limit as it applies to one account.
type allowance struct {
	limiter *Limiter
	name    Name
	figure
	who, key string
}

func (a allowance) refuse(wait time.Duration) error {
	return Refuse(wait, fmt.Sprintf("The limit %q allows %s %s.", a.name, a.who, a.describe(defaults[a.name].counts)))
}
