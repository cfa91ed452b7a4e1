package promises

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
)

// schema is the part of a JSON Schema that names fields and values.
type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Enum       []any
	Properties map[string]*schema
	Items      *schema
	OneOf      []*schema
}

type body struct {
	Content map[string]struct{ Schema *schema }
}

// apiLines lists an OpenAPI document. Fields go by their route, since a schema's name is not on the wire.
func apiLines(t *testing.T, openAPI []byte) (lines []string) {
	var document struct {
		Components struct{ Schemas map[string]*schema }
		Paths      map[string]map[string]struct {
			Parameters  []struct{ In, Name string }
			RequestBody body
			Responses   map[string]body
		}
	}
	check(t, json.Unmarshal(openAPI, &document))
	addFields := func(prefix string, b body) {
		for _, content := range b.Content {
			lines = append(lines, content.Schema.fieldLines(prefix, document.Components.Schemas)...)
		}
	}
	for address, operations := range document.Paths {
		for method, operation := range operations {
			route := strings.ToUpper(method) + " " + address
			for _, parameter := range operation.Parameters {
				if parameter.In != "path" {
					lines = append(lines, fmt.Sprintf("route %s: %s %s", route, parameter.In, parameter.Name))
				}
			}
			addFields("json "+route+": request", operation.RequestBody)
			for status, response := range operation.Responses {
				if strings.HasPrefix(status, "2") {
					lines = append(lines, fmt.Sprintf("route %s: status %s", route, status))
					addFields("json "+route+": reply", response)
				} else {
					addFields("json problem", response)
				}
			}
		}
	}
	return lines
}

// fieldLines gives a line for each type that a field may have, and for each of its fixed values.
func (s *schema) fieldLines(field string, named map[string]*schema, within ...string) (lines []string) {
	switch {
	case s == nil:
		return nil
	case slices.Contains(within, s.Ref):
		return []string{field}
	case s.Ref != "":
		return named[path.Base(s.Ref)].fieldLines(field, named, append(within, s.Ref)...)
	}
	kinds, isList := s.Type.([]any)
	if !isList {
		kinds = []any{s.Type}
	}
	for _, kind := range kinds {
		switch {
		case kind == "object" || kind == nil && s.OneOf == nil: // A field of no stated type may come to be described.
			lines = append(lines, field)
		case kind != nil && kind != "null":
			lines = append(lines, fmt.Sprint(field, " ", kind))
		}
	}
	for _, value := range s.Enum {
		lines = append(lines, fmt.Sprint(field, " = ", value))
	}
	for name, property := range s.Properties {
		lines = append(lines, property.fieldLines(field+"."+name, named, within...)...)
	}
	for _, choice := range s.OneOf {
		lines = append(lines, choice.fieldLines(field, named, within...)...)
	}
	return append(lines, s.Items.fieldLines(field+"[]", named, within...)...)
}
