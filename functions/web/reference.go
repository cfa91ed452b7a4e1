package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/functions/api"
)

// apiReference is as much of an OpenAPI document as the page shows.
type apiReference struct {
	Info       struct{ Description string }
	Paths      map[string]map[string]apiOperation
	Components struct{ Schemas map[string]*apiSchema }
}

type apiOperation struct {
	Method, Path         string `json:"-"`
	OperationID          string
	Summary, Description string
	Security             []map[string]any
	Parameters           []struct {
		Name, In, Description string
		Schema                *apiSchema
	}
	RequestBody *apiBody
	Responses   map[string]apiBody
}

type apiBody struct {
	Description string
	Content     map[string]struct {
		Schema  *apiSchema
		Example json.RawMessage
	}
}

func readReference() (*apiReference, error) {
	reference := new(apiReference)
	return reference, json.Unmarshal(api.OpenAPI(), reference)
}

type referencePage struct {
	*apiReference
	Errors []apiError
	States []gameState
}

func (s *Site) reference(w http.ResponseWriter, r *http.Request) error {
	reference, err := s.apiReference()
	if err != nil {
		return fmt.Errorf("read the OpenAPI document: %w", err)
	}
	return s.render(w, r, page{
		Template: "reference", Title: "API reference", Description: reference.Info.Description,
		Style: "reading.css", Cache: releaseCache, Data: referencePage{reference, apiErrors, s.gameStates()},
	})
}

// Operations lists every route, by path and then by method.
func (a *apiReference) Operations() []apiOperation {
	var operations []apiOperation
	for _, path := range slices.Sorted(maps.Keys(a.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(a.Paths[path])) {
			operation := a.Paths[path][method]
			operation.Method, operation.Path = strings.ToUpper(method), path
			operations = append(operations, operation)
		}
	}
	return operations
}

// Access says whether the route takes a bearer.
func (o apiOperation) Access() string {
	switch {
	case len(o.Security) == 0:
		return ""
	case slices.ContainsFunc(o.Security, func(schemes map[string]any) bool { return len(schemes) == 0 }):
		return "bearer optional"
	}
	return "bearer required"
}

// Succeeds reports whether a status is not a refusal.
func (apiOperation) Succeeds(status string) bool { return status < "400" }

// Indent lays out an example.
func (apiOperation) Indent(example json.RawMessage) (string, error) {
	var out bytes.Buffer
	err := json.Indent(&out, example, "", "  ")
	return out.String(), err
}

type apiSchema struct {
	Ref                 string `json:"$ref"`
	Type                any    // A name, or a list of them.
	Format, Description string
	Items               *apiSchema
	OneOf               []*apiSchema
	Properties          map[string]*apiSchema
	Required            []string
	Enum                []any

	AdditionalProperties json.RawMessage // A schema, or a boolean.

	Minimum, Maximum, MinLength, MaxLength, MinItems, MaxItems, MaxProperties json.Number
}

// typeWord is part of a type's description. A Linked one names a schema.
type typeWord struct {
	Text   string
	Linked bool
}

// Words describes the type, as in "list of Seat" or "integer or null".
func (s *apiSchema) Words() []typeWord {
	if s == nil {
		return []typeWord{{Text: "any"}}
	}
	if s.Ref != "" {
		return []typeWord{{Text: s.Ref[strings.LastIndex(s.Ref, "/")+1:], Linked: true}}
	}
	var words []typeWord
	for _, alternative := range s.alternatives() {
		words = append(append(words, typeWord{Text: " or "}), alternative.Words()...)
	}
	if words != nil {
		return words[1:]
	}
	var values apiSchema
	switch name, _ := s.Type.(string); {
	case name == "array":
		return append([]typeWord{{Text: "list of "}}, s.Items.Words()...)
	case name == "object" && json.Unmarshal(s.AdditionalProperties, &values) == nil:
		return append([]typeWord{{Text: "map of "}}, values.Words()...)
	case name == "string" && s.Format == "date-time":
		return []typeWord{{Text: "time"}}
	case name != "":
		return []typeWord{{Text: name}}
	}
	return []typeWord{{Text: "any"}}
}

func (s *apiSchema) alternatives() []*apiSchema {
	alternatives := slices.Clone(s.OneOf)
	names, _ := s.Type.([]any)
	for _, name := range names {
		alternative := *s
		alternative.Type = name
		alternatives = append(alternatives, &alternative)
	}
	return alternatives
}

// Requires reports whether an object always has a field.
func (s *apiSchema) Requires(field string) bool { return slices.Contains(s.Required, field) }

// Choices lists the values allowed, but for null, which Words gives.
func (s *apiSchema) Choices() []any {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value any) bool { return value == nil })
}

// Limits lists the bounds on a value.
func (s *apiSchema) Limits() []string {
	var limits []string
	for _, limit := range [][2]string{
		{"min", string(s.Minimum)}, {"max", string(s.Maximum)},
		{"min length", string(s.MinLength)}, {"max length", string(s.MaxLength)},
		{"min items", string(s.MinItems)}, {"max items", string(s.MaxItems)},
		{"max entries", string(s.MaxProperties)},
	} {
		if limit[1] != "" {
			limits = append(limits, limit[0]+" "+limit[1])
		}
	}
	return limits
}
