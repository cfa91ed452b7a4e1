package tools

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// listTools returns the tools as a host gets them.
func listTools(t *testing.T, o toolset) []*sdk.Tool {
	near, far := sdk.NewInMemoryTransports()
	_, err := newServer(o, nil, slog.Default()).Connect(t.Context(), far, nil)
	check(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	check(t, err)
	defer session.Close()
	listed, err := session.ListTools(t.Context(), nil)
	check(t, err)
	return listed.Tools
}

// The narrower of the two APIs' rules, wherever they differ.
var (
	portableName     = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`)
	portableKeywords = []string{"type", "description", "properties", "required", "items"}
	portableTypes    = []any{"object", "array", "string", "integer", "number", "boolean"}
)

const longestDescription = 1024

func wantPortable(t *testing.T, where string, value any) {
	schema, _ := value.(args)
	for keyword := range schema {
		if !slices.Contains(portableKeywords, keyword) {
			t.Errorf("%s has the keyword %s", where, keyword)
		}
	}
	properties, _ := schema["properties"].(args)
	if kind, _ := schema["type"].(string); !slices.Contains(portableTypes, any(kind)) || (kind == "object") != (len(properties) > 0) {
		t.Errorf("%s needs a single type, and properties if it is an object: %v", where, schema)
	}
	required, _ := schema["required"].([]any)
	for i, name := range required {
		if properties[name.(string)] == nil || slices.Index(required, name) != i {
			t.Errorf("%s requires %s twice, or does not have it", where, name)
		}
	}
	for name, property := range properties {
		if wantPortable(t, where+"."+name, property); !portableName.MatchString(name) {
			t.Errorf("%s has the property %q", where, name)
		}
	}
	if schema["type"] == "array" {
		wantPortable(t, where+"[]", schema["items"])
	}
}

func TestEveryToolSuitsOpenAIAndGeminiAndNoneSeemsDestructive(t *testing.T) {
	reads := []string{"list_games", "list_tables", "wait_for_turn", "transcript"}
	for _, catalog := range []engine.Catalog{nil, games.All()} {
		for _, o := range []toolset{{}, {hasKey: true}, {stateless: true}, {stateless: true, hasKey: true}} {
			o.games = catalog
			tools := listTools(t, o)
			if want := map[bool]int{false: 8, true: 9}[o.hasKey]; len(tools) != want {
				t.Errorf("there are %d tools, want %d", len(tools), want)
			}
			for _, tool := range tools {
				where := fmt.Sprintf("%s (stateless %t, key %t, %d games)", tool.Name, o.stateless, o.hasKey, len(catalog))
				wantPortable(t, where, tool.InputSchema)
				if !portableName.MatchString(tool.Name) || tool.Title == "" || tool.Description == "" || len(tool.Description) > longestDescription {
					t.Errorf("%s is %+v", where, tool)
				}
				if a := tool.Annotations; a.Title == "" || *a.DestructiveHint || a.ReadOnlyHint != slices.Contains(reads, tool.Name) {
					t.Errorf("%s has the annotations %+v", where, a)
				}
			}
		}
	}
}

func TestOnlyAStatelessServerAsksForTheSeatAndTheTurn(t *testing.T) {
	for want, o := range map[string]toolset{
		"[session_id action]":      {},
		"[seat action turn]":       {stateless: true},
		"[session_id action turn]": {stateless: true, hasKey: true},
	} {
		tools := listTools(t, o)
		schema := tools[slices.IndexFunc(tools, func(tool *sdk.Tool) bool { return tool.Name == "move" })].InputSchema.(args)
		properties := schema["properties"].(args)
		if fmt.Sprint(schema["required"]) != want || (properties["seat"] != nil) != o.stateless {
			t.Errorf("the schema is %v, want it to require %s", schema, want)
		}
		if properties["die"] == nil || properties["amount"] == nil {
			t.Errorf("with no games, the schema lacks a released argument: %v", schema)
		}
	}
}
