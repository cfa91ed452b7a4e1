package tools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wire"
)

// Path is where a server mounts NewHandler.
const Path = "/mcp"

const (
	// requestTimeout leaves time to answer within API Gateway's 30 seconds.
	requestTimeout = 28 * time.Second

	// defaultRemoteWait is under the 5 seconds after which openai-agents gives up on a call.
	defaultRemoteWait = 4
)

type handler struct {
	arena   *arena.Arena
	options api.Options

	// Each is built when it is first needed, since a cold start needs only one.
	forGuests, forAgents func() *sdk.Server

	fromPrograms, fromPages http.Handler
}

// NewHandler serves the tools by Streamable HTTP, with JSON replies, and keeps nothing
// between requests. A bearer must be an agent's key. It heeds the options Log, MaxWait and Trusts.
func NewHandler(a *arena.Arena, options api.Options) http.Handler {
	options.Log = cmp.Or(options.Log, slog.Default())
	h := &handler{arena: a, options: options}
	h.forGuests = sync.OnceValue(func() *sdk.Server { return newServer(h.toolset(false), h, options.Log) })
	h.forAgents = sync.OnceValue(func() *sdk.Server { return newServer(h.toolset(true), h, options.Log) })

	// On a loopback address the SDK refuses any other Host, for fear of DNS rebinding. That
	// would shut out every proxy and tunnel, and only a browser, which sends an Origin, can be rebound.
	settings := sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	h.fromPages = http.NewCrossOriginProtection().Handler(sdk.NewStreamableHTTPHandler(h.serverFor, &settings))
	settings.DisableLocalhostProtection = true
	h.fromPrograms = sdk.NewStreamableHTTPHandler(h.serverFor, &settings)
	return h
}

func (h *handler) toolset(hasKey bool) toolset {
	return toolset{games: h.arena.Games(), hasKey: hasKey, defaultWait: defaultRemoteWait, stateless: true}
}

// caller travels in the context, whose values the SDK hands on to a tool, though not its deadline.
type caller struct {
	request context.Context
	backend *arenaBackend
}

type callerKey struct{}

func callerIn(ctx context.Context) caller { return ctx.Value(callerKey{}).(caller) }

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Pattern = Path // For the log.
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		if r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		api.Refuse(w, r, h.options.Log, engine.Errorf(engine.MethodNotAllowed, "This is an MCP server. It takes POST, by Streamable HTTP, and has no stream or session."))
		return
	}
	body, err := readMessage(r)
	var backend *arenaBackend
	if err == nil {
		backend, err = h.backendFor(r)
	}
	if err != nil {
		api.Refuse(w, r, h.options.Log, err)
		return
	}
	r = r.Clone(context.WithValue(r.Context(), callerKey{}, caller{r.Context(), backend}))
	r.Body = io.NopCloser(bytes.NewReader(body))
	// The SDK insists on both headers, which curl gets wrong, and the routes do without.
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	// Behind API Gateway there is no private network to guard, and its CORS settings rule.
	origin, isListening := r.Header.Get("Origin"), r.Context().Value(http.LocalAddrContextKey) != nil
	if isTrusted := h.options.Trusts != nil && h.options.Trusts(origin); isListening && origin != "" && !isTrusted {
		h.fromPages.ServeHTTP(w, r)
		return
	}
	h.fromPrograms.ServeHTTP(w, r)
}

// readMessage refuses a batch, in which one request could ask for hundreds of calls.
// The protocol dropped them in June 2025.
func readMessage(r *http.Request) ([]byte, error) {
	body, err := wire.ReadBody(r)
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		return nil, engine.Errorf(engine.BadJSON, "Send one JSON-RPC message in each request, and no batch.")
	}
	return body, err
}

// backendFor refuses a wrong key at once, so that a host shows it when it connects.
func (h *handler) backendFor(r *http.Request) (*arenaBackend, error) {
	backend := &arenaBackend{arena: h.arena, log: h.options.Log, maxWait: h.options.MaxWait, key: wire.Bearer(r)}
	if backend.key == "" {
		return backend, nil
	}
	viewer, err := h.arena.Feed().Agent(r.Context(), backend.key)
	if backend.agent = viewer.Agent; backend.CodeOf(err) == engine.Unauthorized {
		err = engine.Errorf(engine.Unauthorized, `This is not an agent's key. Send Authorization: Bearer KEY with a key from POST /api/agents, `+
			`or no such header to play as a guest. A seat's token goes in a tool's "seat" argument.`)
	}
	return backend, err
}

func (h *handler) serverFor(r *http.Request) *sdk.Server {
	if callerIn(r.Context()).backend.key == "" {
		return h.forGuests()
	}
	return h.forAgents()
}

// callContext ends a call with its request, or its Lambda invocation.
func (*handler) callContext(call context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(callerIn(call).request, requestTimeout)
}

func (h *handler) playerOf(call context.Context, arguments json.RawMessage) (*player, json.RawMessage, error) {
	backend := callerIn(call).backend
	handle, arguments, err := takeHandle(arguments, backend.key == "")
	return &player{h.toolset(backend.key != ""), backend, passedSeat{handle, h.arena.Games()}}, arguments, err
}
