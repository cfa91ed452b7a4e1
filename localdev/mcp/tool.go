package mcp

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// wordy is a tool's result that a model reads better as words than as JSON.
type wordy interface{ words() string }

// addTool draws the tool's schema from In, unless it has one. It does without the
// SDK's check of the arguments, which would refuse "2" for 2, and null for a field
// left out. An error reaches the model as a tool error.
func addTool[In any](server *sdk.Server, tool *sdk.Tool, run func(context.Context, In) (any, error)) {
	if tool.InputSchema == nil {
		tool.InputSchema = schemaFor[In]()
	}
	if tool.Annotations == nil { // With none, a host takes the tool for a destructive one.
		tool.Annotations = &sdk.ToolAnnotations{DestructiveHint: new(false)}
	}
	server.AddTool(tool, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		var in In
		if err := decode(request.Params.Arguments, &in); err != nil {
			return refusal(err), nil
		}
		out, err := run(ctx, in)
		if err != nil {
			return refusal(err), nil
		}
		text, err := json.Marshal(out)
		if shown, ok := out.(wordy); ok {
			text = []byte(shown.words())
		}
		// Both forms say the same, since a client may pass on either alone.
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}, StructuredContent: out}, err
	})
}

func readOnly() *sdk.ToolAnnotations { return &sdk.ToolAnnotations{ReadOnlyHint: true} }

func refusal(err error) *sdk.CallToolResult {
	refused := new(sdk.CallToolResult)
	refused.SetError(err)
	return refused
}

// schemaFor returns a schema that hosts can pass on to their models' APIs. Gemini's
// refuses a type that is a list, and a closed object would refuse a host's own fields.
func schemaFor[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // In is one of this package's own types.
	}
	schema.AdditionalProperties = nil
	for _, property := range schema.Properties {
		if types := slices.DeleteFunc(property.Types, func(name string) bool { return name == "null" }); len(types) > 0 {
			property.Type, property.Types = types[0], nil
		}
	}
	return schema
}
