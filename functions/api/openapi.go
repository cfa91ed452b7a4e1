package api

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// The document is drawn from the routes' types ahead of time, so that no cold
// start pays for it. A test fails when it is out of date.
//
//go:generate go test -run TestTheOpenAPIDocumentIsUpToDate -update
//go:embed openapi.json
var openAPI []byte

// OpenAPI returns the API's reference, as it holds for any games. Callers do not change it.
func OpenAPI() json.RawMessage { return openAPI }

// stateSchema names the schema of a session's state.
const stateSchema = "State"

// jsonObject is decoded only one level deep.
type jsonObject map[string]json.RawMessage

// openAPIFor returns the reference with these games' states described, for a
// server at an address that may be relative to the document's own.
func openAPIFor(games engine.Catalog, serverURL string) (json.RawMessage, error) {
	var document, components, schemas jsonObject
	if err := cmp.Or(
		json.Unmarshal(openAPI, &document),
		json.Unmarshal(document["components"], &components),
		json.Unmarshal(components["schemas"], &schemas),
	); err != nil {
		return nil, err
	}
	describeStates(games, schemas)
	components.set("schemas", schemas)
	document.set("components", components)
	document.set("servers", []map[string]string{{"url": serverURL}})
	return json.Marshal(document)
}

func (o jsonObject) set(name string, value any) {
	o[name], _ = json.Marshal(value) // It is only strings, and JSON that has been read.
}

// describeStates adds a schema for each game that has one, and makes a state any
// of those. It stays any object besides if some game is left undescribed.
func describeStates(games engine.Catalog, schemas jsonObject) {
	var alternatives []map[string]any
	isAnyUndescribed := false
	for _, game := range games {
		name, schema := stateNameOf(games, game.Info()), stateSchemaOf(game)
		if schema == nil || schemas[name] != nil {
			isAnyUndescribed = true
			continue
		}
		schemas.set(name, schema)
		alternatives = append(alternatives, map[string]any{"$ref": "#/components/schemas/" + name})
	}
	if isAnyUndescribed {
		alternatives = append(alternatives, map[string]any{"type": "object", "additionalProperties": true})
	}
	schemas.set(stateSchema, map[string]any{"description": "Which of these it is depends on the session's game.", "anyOf": alternatives})
}

// stateSchemaOf returns nil unless a game has a schema that can stand inside the document.
func stateSchemaOf(game engine.Game) (schema jsonObject) {
	documenter, ok := game.(engine.Documenter)
	if !ok {
		return nil
	}
	data := documenter.StateSchema()
	if json.Unmarshal(data, &schema) != nil || schema == nil || bytes.Contains(data, []byte(`"$ref"`)) {
		return nil
	}
	if info := game.Info(); schema["description"] == nil {
		schema.set("description", fmt.Sprintf("The state of %s (%s), in version %d of its rules.", info.Title, info.ID, info.RulesVersion))
	}
	return schema
}

// stateNameOf gives MyGameState for my-game, and MyGameV1State once it has a newer version.
func stateNameOf(games engine.Catalog, info engine.Info) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(info.ID, func(r rune) bool { return r == '-' || r == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if games.Newest(info.ID).Info().RulesVersion != info.RulesVersion {
		fmt.Fprintf(&name, "V%d", info.RulesVersion)
	}
	return name.String() + stateSchema
}

// reference gives a relative address unless a proxy has told it the prefix, as that holds behind one that does not.
func (s *server) reference(r *http.Request) (json.RawMessage, error) {
	if wire.Prefix(r) == "" {
		return openAPIFor(s.arena.Games(), ".")
	}
	return openAPIFor(s.arena.Games(), wire.BaseURL(r))
}
