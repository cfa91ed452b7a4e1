package arena

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// Webhooks is the part of an arena that keeps each agent's webhook. It sends nothing.
type Webhooks struct {
	*backend
	gate   *gate
	agents *agentService
	feed   Feed
}

// Webhooks returns the arena's webhooks.
func (a *Arena) Webhooks() Webhooks { return Webhooks{a.backend, a.gate, a.agentService, a.Feed()} }

// WebhookStatus is what an agent's owner may read of its webhook.
type WebhookStatus struct {
	URL          string    `json:"url"`
	Paused       bool      `json:"paused" doc:"A paused webhook is sent nothing until it is set again."`
	Reason       string    `json:"reason,omitempty" doc:"Why it is paused."`
	LastDelivery *Delivery `json:"last_delivery" doc:"Null until an event has been sent."`
}

// webhookRecord is zero once it has been removed, since the registry deletes nothing.
type webhookRecord struct {
	Agent   string      `json:"agent"`
	URL     string      `json:"url"`
	Secret  string      `json:"secret"`
	KeyHash string      `json:"key"` // Of the key that set it.
	SetAt   engine.Time `json:"set_at,omitzero"`

	Last   *Delivery `json:"last,omitempty"`
	Strike strike    `json:"strike,omitzero"`
	Paused string    `json:"paused,omitempty"` // The reason.

	ClaimedUntil engine.Time `json:"claimed_until,omitzero"`
}

const webhookGroup = "webhook"

func webhookKey(agent string) Key { return Key{Group: webhookGroup, Name: strings.ToLower(agent)} }

// Set replaces an agent's webhook, and returns its new secret. The bearer must
// be the agent's key. Only then is prove called, and its error changes nothing.
func (w Webhooks) Set(ctx context.Context, bearer, name, url string, prove func(secret string) error) (secret string, err error) {
	agent, err := w.agents.findAgent(ctx, name)
	if err != nil {
		return "", err
	}
	if hash(bearer) != agent.value.KeyHash {
		return "", errNotTheAgent
	}
	if err := w.gate.payer(caller{agent: agent.value.Name}).charge(ctx, limits.Claim{Limit: limits.Challenges}); err != nil {
		return "", err
	}
	secret = "whsec_" + base64.StdEncoding.EncodeToString(random256())
	if err := prove(secret); err != nil {
		return "", err
	}
	next := webhookRecord{Agent: agent.value.Name, URL: url, Secret: secret, KeyHash: hash(bearer), SetAt: engine.Time{Time: w.now()}}
	return secret, w.retry(ctx, func() error {
		hook, err := load[webhookRecord](ctx, w.backend, webhookKey(name))
		if err != nil {
			return err
		}
		// The proof took time, and an old key must not undo what its successor has set.
		if agent, err = w.agents.findAgent(ctx, name); err != nil {
			return err
		}
		if agent.value.KeyHash != next.KeyHash {
			return errNotTheAgent
		}
		return hook.replace(ctx, w.backend, next)
	})
}

var errNotTheAgent = unauthorized("Setting a webhook needs that agent's own key, as Authorization: Bearer KEY.")

// Status describes an agent's webhook to the agent or the operator. It refuses
// with NotFound if there is none.
func (w Webhooks) Status(ctx context.Context, bearer, name string) (WebhookStatus, error) {
	agent, hook, err := w.find(ctx, bearer, name)
	if err != nil {
		return WebhookStatus{}, err
	}
	if hook.value.URL == "" {
		return WebhookStatus{}, engine.Errorf(engine.NotFound, `%s has no webhook. PUT {"url":…} here to set one.`, agent.Name)
	}
	reason := hook.value.Paused
	if hook.value.KeyHash != agent.KeyHash {
		reason = "The key that set it has been replaced."
	}
	return WebhookStatus{URL: hook.value.URL, Paused: reason != "", Reason: reason, LastDelivery: hook.value.Last}, nil
}

// Remove ends an agent's webhook, if it has one, for the agent or the operator.
func (w Webhooks) Remove(ctx context.Context, bearer, name string) error {
	return w.retry(ctx, func() error {
		_, hook, err := w.find(ctx, bearer, name)
		if err != nil || hook.value.URL == "" {
			return err
		}
		return hook.replace(ctx, w.backend, webhookRecord{})
	})
}

func (w Webhooks) find(ctx context.Context, bearer, name string) (agentRecord, record[webhookRecord], error) {
	agent, err := w.agents.findAgent(ctx, name)
	if err == nil && hash(bearer) != agent.value.KeyHash && !w.gate.access.isOperator(bearer) {
		err = unauthorized("This needs that agent's key, or the operator's, as Authorization: Bearer KEY.")
	}
	if err != nil {
		return agentRecord{}, record[webhookRecord]{}, err
	}
	hook, err := load[webhookRecord](ctx, w.backend, webhookKey(name))
	return agent.value, hook, err
}
