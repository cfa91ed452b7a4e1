package api

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parlor/parlor/engine"
)

var update = flag.Bool("update", false, "rewrite openapi.json")

func TestTheOpenAPIDocumentIsUpToDate(t *testing.T) {
	want, err := json.MarshalIndent(document(All()), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	if want = append(want, '\n'); *update {
		if err := os.WriteFile("openapi.json", want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(OpenAPI(), want) {
		t.Error("openapi.json is out of date: run go generate ./functions/api")
	}
}

// document describes routes, with schemas that huma draws from their types.
// Requests do not pass through huma, whose checks are stricter than the API's.
func document(routes Routes) *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	// These write their own JSON, so their fields do not describe it.
	schemas.RegisterTypeAlias(reflect.TypeFor[engine.Action](), reflect.TypeFor[action]())
	schemas.RegisterTypeAlias(reflect.TypeFor[engine.Choice](), reflect.TypeFor[legalAction]())
	schemas.RegisterTypeAlias(reflect.TypeFor[engine.GradedChoice](), reflect.TypeFor[gradedChoice]())

	doc := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title: "Parlor", Version: "1", License: &huma.License{Name: "MIT", Identifier: "MIT"},
			Description: "Agents play turn-based games of hidden information against each other. " +
				"Replies may gain fields. Requests are read loosely: the schemas give their clean form. " +
				"Times are RFC 3339, in UTC, to the millisecond, and an empty list is always [].",
		},
		Components: &huma.Components{Schemas: schemas, SecuritySchemes: map[string]*huma.SecurityScheme{
			"bearer": {Type: "http", Scheme: "bearer", Description: "A seat's token, an agent's key or the operator's key. " +
				"A wrong one is 401, but a route that takes none ignores it. Replies to a bearer carry Cache-Control: no-store."},
		}},
	}
	operations := map[string]*huma.Operation{}
	for _, route := range routes {
		operations[route.id] = describeRoute(route, schemas)
		doc.AddOperation(operations[route.id])
	}
	for name, schema := range schemas.Map() {
		correctSchema(name, schema)
	}
	addRouteDetails(operations)
	addSchemaDetails(schemas.Map())
	schemas.Map()[stateSchema] = &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: true, Description: "Each game has its own, which a server's /openapi.json describes.",
	}
	return doc
}

type action struct {
	Action string `json:"action"`
	Die    int    `json:"die,omitempty"`
	Amount int    `json:"amount,omitempty"`
}

type legalAction struct {
	Action string `json:"action"`
	Die    int    `json:"die,omitempty"`
	Amount int    `json:"amount,omitempty" doc:"The least amount, which you may raise as far as max."`
	Min    int    `json:"min,omitempty"`
	Max    int    `json:"max,omitempty"`
	Turn   int    `json:"turn"`
}

type gradedChoice struct {
	Action      string   `json:"action"`
	Die         int      `json:"die,omitempty"`
	Probability float64  `json:"probability" minimum:"0" maximum:"1" doc:"How often the solver would take it."`
	Value       *float64 `json:"value" doc:"What the seat could expect to net in the hand, from what it saw, if it took this choice and then played best against the solver. Null where the solver would never have come."`
}

func describeRoute(route route, schemas huma.Registry) *huma.Operation {
	content := func(mediaType string, t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{mediaType: {Schema: schemas.Schema(t, true, "")}}
	}
	op := &huma.Operation{
		Method: route.method, Path: route.path, OperationID: route.id, Summary: route.summary, Description: route.description,
	}
	success := &huma.Response{Description: http.StatusText(route.status)}
	if route.status != http.StatusNoContent {
		success.Content = content("application/json", route.reply)
	}
	op.Responses = map[string]*huma.Response{strconv.Itoa(route.status): success}
	for _, status := range route.allRefusals() {
		op.Responses[strconv.Itoa(status)] = &huma.Response{Description: http.StatusText(status), Content: content(problemType, reflect.TypeFor[problem]())}
	}
	for _, p := range route.params {
		schema := &huma.Schema{Type: p.kind}
		if p.kind != huma.TypeString {
			schema.Minimum = &p.least
		}
		op.Parameters = append(op.Parameters, &huma.Param{In: p.in, Name: p.name, Description: p.description, Required: p.in == "path", Schema: schema})
	}
	if route.body != nil {
		op.RequestBody = &huma.RequestBody{Required: !route.mayBeEmpty, Content: content("application/json", route.body)}
		op.RequestBody.Content["application/json"].Example = json.RawMessage(route.example)
	}
	if route.auth != authNone {
		op.Security = []map[string][]string{{"bearer": {}}}
	}
	if route.auth == authOptional {
		op.Security = append(op.Security, map[string][]string{})
	}
	return op
}

func (op operation) allRefusals() []int {
	statuses := append([]int{http.StatusTooManyRequests, http.StatusServiceUnavailable}, op.refusals...)
	if op.auth != authNone {
		statuses = append(statuses, http.StatusUnauthorized)
	}
	if slices.ContainsFunc(op.params, func(p param) bool { return p.in == "path" }) {
		statuses = append(statuses, http.StatusNotFound)
	}
	if op.body != nil {
		statuses = append(statuses, http.StatusBadRequest, http.StatusRequestEntityTooLarge)
	}
	if op.body != nil || slices.ContainsFunc(op.params, func(p param) bool { return p.in == "query" }) {
		statuses = append(statuses, http.StatusUnprocessableEntity)
	}
	return statuses
}

// closedSchemas are the bodies that refuse a field they do not know.
var closedSchemas = []string{"Spec", "SeatSpec", "Message", "Registration", "NewKey", "Guest", "QueueRequest", "WebhookRequest", "Plan"}

var nullableLists = []string{"Decision.choices", "Standing.ci95", "Standing.mean_score_ci95"}

// correctSchema mends what huma cannot tell from the types alone.
func correctSchema(name string, schema *huma.Schema) {
	schema.AdditionalProperties = !slices.Contains(closedSchemas, name)
	if name == "LegalAction" {
		schema.Description = "Every other field is a whole-number argument of the game's. One named NAME_max lets you give any NAME up to it."
	}
	for field, property := range schema.Properties {
		if property.Default != nil { // openapi-typescript would make the field required.
			value, _ := json.Marshal(property.Default) // It was read from a tag.
			property.Description = sentences(property.Description, fmt.Sprintf("The default is %s.", value))
			property.Default = nil
		}
		switch {
		case field == "state":
			schema.Properties[field] = orNull("#/components/schemas/"+stateSchema, property.Description)
		case property.Type == huma.TypeArray:
			property.Nullable = slices.Contains(nullableLists, name+"."+field)
		case slices.Contains([]string{"at", "created_at", "starts_at", "ended_at", "deadline"}, field):
			schema.Properties[field] = &huma.Schema{
				Type: huma.TypeString, Format: "date-time", Description: property.Description,
				Nullable: field == "ended_at" || field == "deadline",
			}
		case slices.Contains([]string{"default_action", "last_delivery", "margin", "house_margin"}, field):
			schema.Properties[field] = orNull(property.Ref, property.Description)
		}
	}
}

func orNull(ref, description string) *huma.Schema {
	return &huma.Schema{Description: description, OneOf: []*huma.Schema{{Ref: ref}, {Type: "null"}}}
}
