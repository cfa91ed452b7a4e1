package api

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

// outsideGame is never played, so it needs only its name.
type outsideGame struct {
	engine.Game
	id      string
	version int
}

func (g outsideGame) Info() engine.Info { return engine.Info{ID: g.id, RulesVersion: g.version} }

type documentedGame struct {
	outsideGame
	schema string
}

func (g documentedGame) StateSchema() []byte { return []byte(g.schema) }

type servedReference struct {
	Servers    []struct{ URL string }
	Components struct {
		Schemas map[string]struct {
			AnyOf []struct {
				Ref  string `json:"$ref"`
				Type string
			}
		}
	}
}

func referenceOf(t *testing.T, catalog engine.Catalog, header http.Header) (reference servedReference) {
	t.Helper()
	request, reply := httptest.NewRequest(http.MethodGet, "http://parlor.example/openapi.json", nil), httptest.NewRecorder()
	request.Header = header
	NewHandler(arena.New(arena.Config{Store: memory.New(), Games: catalog}), Options{}, Read()).ServeHTTP(reply, request)
	if err := json.Unmarshal(reply.Body.Bytes(), &reference); err != nil || reply.Code != http.StatusOK {
		t.Fatalf("got %d, %v", reply.Code, err)
	}
	return reference
}

func TestAStateIsDescribedByTheServersOwnGames(t *testing.T) {
	const schema = `{"type":"object","properties":{"day":{"type":"integer"}}}`
	documented := func(id string, version int, schema string) engine.Game {
		return documentedGame{outsideGame{id: id, version: version}, schema}
	}
	for _, test := range []struct {
		name  string
		games engine.Catalog
		want  string
	}{
		{"built in", games.All()[:2], "LuckyHandState D12PokerState"},
		{"with no schema", engine.Catalog{games.All()[0], outsideGame{id: "mine", version: 1}}, "LuckyHandState object"},
		{"with a built-in game's id", engine.Catalog{outsideGame{id: "holdem", version: 1}}, "object"},
		{"in two versions", engine.Catalog{documented("my-game", 1, schema), documented("my-game", 2, schema)}, "MyGameV1State MyGameState"},
		{"with names that clash", engine.Catalog{documented("a-b", 1, schema), documented("a_b", 1, schema), documented("-", 1, schema)}, "ABState object"},
		{"with schemas that cannot be used", engine.Catalog{documented("a", 1, "{"), documented("b", 1, "null"), documented("c", 1, `{"$ref":"#/$defs/c"}`)}, "object"},
	} {
		schemas := referenceOf(t, test.games, http.Header{}).Components.Schemas
		var alternatives []string
		for _, alternative := range schemas[stateSchema].AnyOf {
			name := strings.TrimPrefix(alternative.Ref, "#/components/schemas/")
			if _, isDefined := schemas[name]; name != "" && !isDefined {
				t.Errorf("%s: %s is not defined", test.name, name)
			}
			alternatives = append(alternatives, name+alternative.Type)
		}
		if !slices.Equal(alternatives, strings.Fields(test.want)) {
			t.Errorf("%s: a state is any of %q, want %s", test.name, alternatives, test.want)
		}
	}
}

func TestTheReferencesServerKeepsAProxysPrefix(t *testing.T) {
	for prefix, want := range map[string]string{"": ".", "//elsewhere.example": ".", "/parlor": "http://parlor.example/parlor"} {
		if servers := referenceOf(t, games.All(), http.Header{"X-Forwarded-Prefix": {prefix}}).Servers; len(servers) != 1 || servers[0].URL != want {
			t.Errorf("the prefix %q gave %v, want %s", prefix, servers, want)
		}
	}
}
