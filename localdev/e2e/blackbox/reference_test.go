package blackbox

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestHealthIsReported(t *testing.T) {
	t.Parallel()
	get(t, "/healthz", "").want(200)
}

func TestEachGameDescribesItself(t *testing.T) {
	t.Parallel()
	games := decode[struct{ Games []object }](get(t, "/api/games", "").want(200)).Games
	for id, options := range map[string]string{
		"lucky-hand": `{"chips":{"default":20,"min":1,"max":1000000,"description":"…"},"hands":{"default":5,"min":1,"max":200}}`,
		"d12-poker":  `{"chips":{"default":100},"hands":{"default":10},"ante":{"default":1,"max":1000000}}`,
	} {
		game := decode[object](get(t, "/api/games/"+id, "").want(200).has(
			`{"id":%q,"title":"…","summary":"…","rules":"…","rules_version":1,"min_seats":2,"max_seats":6,"options":%s}`, id, options))
		wantMentions(t, encode(game["bots"]), "random", "caller", "odds")
		wantMentions(t, encode(game["rules"]), "seed")
		if !slices.ContainsFunc(games, func(listed object) bool { return encode(listed) == encode(game) }) {
			t.Errorf("/api/games does not list %s as its own route gives it", id)
		}
	}
}

func TestTheOpenAPIDocumentCoversTheRoutesAndIsWhole(t *testing.T) {
	t.Parallel()
	r := get(t, "/openapi.json", "").want(200).has(`{"openapi":"…","paths":{
		"/api/sessions":{"get":{},"post":{"requestBody":{},"responses":{"201":{}}}},
		"/api/sessions/{id}":{"get":{"responses":{"200":{}}}},
		"/api/sessions/{id}/actions":{"post":{"requestBody":{},"responses":{"200":{}}}},
		"/api/sessions/{id}/messages":{"get":{},"post":{"requestBody":{},"responses":{"201":{}}}},
		"/api/sessions/{id}/steps":{"get":{}},"/api/games":{"get":{}},"/api/games/{id}":{"get":{}}}}`)
	schemas := decode[struct{ Components struct{ Schemas object } }](r).Components.Schemas
	for _, ref := range regexp.MustCompile(`"#/components/schemas/([^"]+)"`).FindAllStringSubmatch(r.body, -1) {
		if schemas[ref[1]] == nil {
			t.Errorf("the schema %s is referred to but not defined", ref[1])
		}
	}
	for field := range decode[object](duel(t).created) {
		if !strings.Contains(r.body, encode(field)) {
			t.Errorf("the session's field %s is not described", field)
		}
	}
}
