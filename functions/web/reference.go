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
		Style: "reading.css", CacheControl: releaseCacheControl, Data: referencePage{reference, apiErrors, s.gameStates()},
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
