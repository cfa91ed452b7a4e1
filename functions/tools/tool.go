package tools

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime/debug"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type tool struct {
	*sdk.Tool
	run func(*player, context.Context, json.RawMessage) (any, error)
}

// toolInfo is what a host and its model are told of a tool.
type toolInfo struct {
	name, title, description string
	readOnly                 bool
}

// newTool skips the SDK's check of the arguments, which would refuse "2"
// for 2, and null for a field left out.
func newTool[In any](a toolInfo, schema *jsonschema.Schema, run func(*player, context.Context, In) (any, error)) tool {
	return tool{
		&sdk.Tool{
			Name: a.name, Title: a.title, Description: a.description, InputSchema: schema,
			// Unless told otherwise, a host takes a tool for a destructive one.
			Annotations: &sdk.ToolAnnotations{
				Title: a.title, ReadOnlyHint: a.readOnly, IdempotentHint: a.readOnly,
				DestructiveHint: new(false), OpenWorldHint: new(true),
			},
		},
		func(p *player, ctx context.Context, arguments json.RawMessage) (any, error) {
			var in In
			if err := decode(arguments, &in); err != nil {
				return nil, err
			}
			return run(p, ctx, in)
		},
	}
}

// textResult is a tool's result that a model reads better as words than as JSON.
type textResult interface{ words() string }

var errFault = errors.New("the server met a fault of its own, and its log has the cause")

// handler passes an error on to the model as a tool error.
func (t tool) handler(via transport, log *slog.Logger) sdk.ToolHandler {
	return func(call context.Context, request *sdk.CallToolRequest) (result *sdk.CallToolResult, _ error) {
		// The SDK runs this on a goroutine of its own, where a game's panic would end the process.
		defer func() {
			if fault := recover(); fault != nil {
				log.ErrorContext(call, "a tool panicked", "tool", t.Name, "panic", fault, "stack", string(debug.Stack()))
				result = refusal(errFault)
			}
		}()
		ctx, cancel := via.callContext(call)
		defer cancel()
		p, arguments, err := via.playerOf(call, request.Params.Arguments)
		if err != nil {
			return refusal(err), nil
		}
		out, err := t.run(p, ctx, arguments)
		if err != nil {
			return refusal(err), nil
		}
		return resultOf(out)
	}
}

// resultOf says the same in words and in structure, since a host may pass on either alone.
func resultOf(out any) (*sdk.CallToolResult, error) {
	structured, err := json.Marshal(out)
	if err != nil {
		return nil, err
	}
	text := string(structured)
	if shown, ok := out.(textResult); ok {
		text = shown.words()
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, StructuredContent: json.RawMessage(structured)}, nil
}

func refusal(err error) *sdk.CallToolResult {
	refused := new(sdk.CallToolResult)
	refused.SetError(err)
	return refused
}
