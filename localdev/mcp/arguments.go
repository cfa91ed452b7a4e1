package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const saySchema = `{
	"type": "object",
	"required": ["session_id", "text"],
	"properties": {
		"session_id": {"type": "string"},
		"text": {"type": "string", "description": "Up to 2,000 characters."},
		"to": {"type": "integer", "description": "A seat to whisper to, at a table that allows whispers."}
	},
	"additionalProperties": false
}`

// moveSchema is open, since each game names the arguments of its own actions.
const moveSchema = `{
	"type": "object",
	"required": ["session_id", "action"],
	"properties": {
		"session_id": {"type": "string"},
		"action": {"type": "string", "description": "The name of a legal action, such as call."},
		"die": {"type": "integer", "description": "A die's position, for an action that takes one."},
		"amount": {"type": "integer", "description": "For an action that takes one."},
		"say": {"type": "string", "description": "A chat line to go with the move."},
		"to": {"type": "integer", "description": "A seat to whisper that line to, at a table that allows whispers."},
		"note": {"type": "string", "description": "Your reasoning, hidden from others until the game ends."}
	},
	"additionalProperties": {"type": "integer", "description": "Any other argument of the action."}
}`

// addTool draws the tool's schema from In, unless it has one. It does without the
// SDK's check of the arguments, which would refuse "2" for 2, and null for a field
// left out. An error reaches the model as a tool error.
func addTool[In any](server *sdk.Server, tool *sdk.Tool, run func(context.Context, In) (any, error)) {
	if tool.InputSchema == nil {
		schema, err := jsonschema.For[In](nil)
		if err != nil {
			panic(err) // In is one of this package's own types.
		}
		tool.InputSchema = schema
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
		if shown, ok := out.(*position); ok {
			return shown.result(), nil
		}
		text, err := json.Marshal(out)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}, StructuredContent: out}, err
	})
}

func refusal(err error) *sdk.CallToolResult {
	refused := new(sdk.CallToolResult)
	refused.SetError(err)
	return refused
}

// decode refuses unknown fields, since dropping a misspelled "to" would make a whisper public.
func decode(arguments json.RawMessage, into any) error {
	if len(arguments) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("read the arguments: %w", err)
	}
	return nil
}

// number is a whole number, written as 2, 2.0 or "2".
type number int

func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	value, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(string(data), `" `), ".0"))
	if err != nil {
		return fmt.Errorf("%s is not a whole number", data)
	}
	*n = number(value)
	return nil
}

// take moves a field, in whatever letter case, out of a move and into a variable.
func take(fields map[string]json.RawMessage, name string, into any) error {
	for key, value := range fields {
		if !strings.EqualFold(strings.TrimSpace(key), name) {
			continue
		}
		delete(fields, key)
		if err := json.Unmarshal(value, into); err != nil {
			return fmt.Errorf("read %q: %w", name, err)
		}
	}
	return nil
}
