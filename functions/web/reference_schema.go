package web

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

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

// fieldsUnder lists an object's fields, each followed by its own. The required ones
// come first, in the schema's order.
func (s *apiSchema) fieldsUnder(parent string) (fields []stateField) {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), s.Requires)
	for _, name := range slices.Concat(s.Required, optional) {
		inner, path := s.Properties[name], parent+name
		if inner == nil {
			continue
		}
		fields = append(fields, stateField{parent, name, !s.Requires(name), inner})
		for inner.Items != nil {
			inner, path = inner.Items, path+"[]"
		}
		fields = append(fields, inner.fieldsUnder(path+".")...)
	}
	return fields
}
