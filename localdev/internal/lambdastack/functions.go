package lambdastack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

type functionProperties struct {
	Role                         string
	Policies                     any
	Timeout, MemorySize          int
	ReservedConcurrentExecutions *int
	Environment                  struct{ Variables object }
	EventInvokeConfig            AsyncRules
	Events                       map[string]struct {
		Type       string
		Properties json.RawMessage
	}
}

var wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)

func (t *Template) readFunctions(r *resolver, globals object) {
	eachResource(r, functionType, func(id string, own object) {
		// Decoding one over the other merges them as SAM does.
		p := functionProperties{Timeout: 3, MemorySize: 128, EventInvokeConfig: AsyncRules{MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 6 * 3600}}
		if err := errors.Join(convert(r.resolve(globals), &p), convert(own, &p)); err != nil {
			r.fail("%s: %w", id, err)
		}
		grants, hasRole := t.roles[p.Role]
		if !hasRole || p.Policies != nil {
			r.fail("%s: the local stack needs a Role from this template, and no Policies", id)
		}
		folder := strings.ToLower(wordBreak.ReplaceAllString(strings.TrimSuffix(id, "Function"), "$1-$2"))
		f := &Function{
			ID: id, Name: fmt.Sprint(r.lookUp(id)), Package: "./functions/" + folder, Env: map[string]string{},
			TimeoutSeconds: p.Timeout, MemoryMB: p.MemorySize, Concurrency: p.ReservedConcurrentExecutions, Grants: grants,
			Async: p.EventInvokeConfig, LambdaNeeds: p.EventInvokeConfig.DestinationConfig.needs(),
		}
		for name, value := range p.Environment.Variables {
			f.Env[name] = fmt.Sprint(value)
		}
		t.Functions = append(t.Functions, f)
		for _, name := range slices.Sorted(maps.Keys(p.Events)) {
			if err := t.readEvent(f, p.Events[name].Type, p.Events[name].Properties); err != nil {
				r.fail("%s: the local stack cannot deliver the event %s: %w", id, name, err)
			}
		}
	})
}

func (t *Template) readEvent(f *Function, kind string, properties []byte) error {
	if kind == "DynamoDB" {
		return t.readMapping(f, properties)
	}
	var route struct{ Method, Path string }
	if kind != "HttpApi" || json.Unmarshal(properties, &route) != nil || strings.Contains(route.Path, "+}") {
		return errors.New("it knows only the table's stream, and HTTP routes with no greedy variable")
	}
	key := strings.TrimSpace(strings.ToUpper(route.Method) + " " + route.Path)
	t.Routes = append(t.Routes, Route{cmp.Or(key, defaultRoute), f.ID})
	return nil
}
