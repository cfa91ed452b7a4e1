package llm

import (
	"encoding/json"
	"slices"
)

// Schema is the part of JSON Schema that endpoints enforce.
type Schema struct {
	Type        string    `json:"type,omitempty"`
	Description string    `json:"description,omitempty"`
	Enum        []any     `json:"enum,omitempty"`
	AnyOf       []*Schema `json:"anyOf,omitempty"`

	Minimum   *int `json:"minimum,omitempty"`
	Maximum   *int `json:"maximum,omitempty"`
	MaxLength int  `json:"maxLength,omitempty"`

	Properties           Properties `json:"properties,omitempty"`
	Required             []string   `json:"required,omitempty"`
	AdditionalProperties *bool      `json:"additionalProperties,omitempty"`
}

// Properties keep their order, since a model writes them in it.
type Properties []Property

// Property is one field of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// MarshalJSON writes the properties as one object.
func (p Properties) MarshalJSON() ([]byte, error) {
	out, separator := []byte{}, byte('{')
	for _, property := range p {
		field, err := json.Marshal(map[string]*Schema{property.Name: property.Schema})
		if err != nil {
			return nil, err
		}
		out, separator = append(append(out, separator), field[1:len(field)-1]...), ','
	}
	return append(out, '}'), nil
}

// ClosedObject returns the schema of an object that needs every property and allows no
// other, as strict endpoints demand.
func ClosedObject(properties ...Property) *Schema {
	schema := &Schema{Type: "object", Properties: properties, AdditionalProperties: new(false)}
	for _, property := range properties {
		schema.Required = append(schema.Required, property.Name)
	}
	return schema
}

// withoutBounds returns a copy with no limits on numbers or lengths.
func (s *Schema) withoutBounds() *Schema {
	loose := *s
	loose.Minimum, loose.Maximum, loose.MaxLength = nil, nil, 0
	loose.AnyOf, loose.Properties = slices.Clone(s.AnyOf), slices.Clone(s.Properties)
	for i, choice := range s.AnyOf {
		loose.AnyOf[i] = choice.withoutBounds()
	}
	for i, property := range s.Properties {
		loose.Properties[i].Schema = property.Schema.withoutBounds()
	}
	return &loose
}
