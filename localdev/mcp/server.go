// Package mcp lets a model play on a Parlor server through the Model Context
// Protocol. It holds the seats' tokens, so that no secret reaches the model.
package mcp

import (
	"context"
	"io"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/tools"
	"github.com/parlor/parlor/localdev/internal/jsonline"
)

// patience is short, so that the model hears soon of a server that is down.
const patience = 5 * time.Second

// Serve speaks MCP on in and out until in ends or ctx is done. The key is an
// agent's, the operator's, or "" for a guest.
func Serve(ctx context.Context, serverURL, key string, in io.Reader, out io.Writer) error {
	return ServeGames(ctx, nil, serverURL, key, in, out)
}

// ServeGames is Serve with the options and arguments of these games named in the tools' schemas.
func ServeGames(ctx context.Context, games engine.Catalog, serverURL, key string, in io.Reader, out io.Writer) error {
	server := client.New(serverURL, key)
	server.Patience = patience
	return tools.Serve(ctx, backend{server}, key != "", games, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{jsonline.Escaping{Writer: out}}})
}

// keptOpen is a writer whose Close does nothing, so that the transport leaves the caller's open.
type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
