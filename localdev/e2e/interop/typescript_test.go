package interop

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/infra/standin"
)

func fetchText(t *testing.T, url string) []byte {
	t.Helper()
	reply := must(http.Get(url))(t) //nolint:bodyclose // It is closed below.
	defer reply.Body.Close()
	return must(io.ReadAll(reply.Body))(t)
}

// typedExamples gives each request's example the type of its body. It also demands
// that the type require no more than the schema does, which a default would make it.
func typedExamples(t *testing.T, reference []byte) (source string) {
	var document struct {
		Paths map[string]map[string]struct {
			RequestBody struct {
				Content map[string]struct{ Example json.RawMessage }
			}
		}
		Components struct {
			Schemas map[string]struct {
				Required   []string
				Properties map[string]any
			}
		}
	}
	if err := json.Unmarshal(reference, &document); err != nil {
		t.Fatal(err)
	}
	for path, methods := range document.Paths {
		for method, operation := range methods {
			for mediaType, body := range operation.RequestBody.Content {
				source += fmt.Sprintf("(%s) satisfies NonNullable<paths[%q][%q]['requestBody']>['content'][%q];\n", body.Example, path, method, mediaType)
			}
		}
	}
	for name, schema := range document.Components.Schemas {
		if schema.Properties != nil {
			source += fmt.Sprintf("({ %s }) satisfies Schemas[%q];\n", strings.Join(append(schema.Required, ""), ": anything, "), name)
		}
	}
	return "declare const anything: never;\n" + source
}

func TestTypeScriptGeneratedFromTheReferenceTakesRealRequestsAndReplies(t *testing.T) {
	t.Parallel()
	server, folder := localServer(t, "open"), t.TempDir()
	reference := fetchText(t, server+"/openapi.json")
	source := string(must(os.ReadFile("testdata/uses_types.ts"))(t)) + typedExamples(t, reference)

	parlor := client.New(server, "")
	for _, game := range must(parlor.Games(t.Context()))(t) {
		spec := engine.Spec{Game: game.ID, Seats: make([]engine.SeatSpec, game.UsualSeats)}
		for i := range spec.Seats {
			spec.Seats[i].Bot = "random"
		}
		id := must(parlor.Create(t.Context(), spec))(t).ID
		source += fmt.Sprintf("(%s) satisfies Session;\n", fetchText(t, server+"/api/sessions/"+id))
	}
	for name, text := range map[string][]byte{"openapi.json": reference, "agent.ts": []byte(source)} {
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	start(t, nil, must(standin.Tool("openapi-typescript"))(t), filepath.Join(folder, "openapi.json"), "--output", filepath.Join(folder, "api.ts")).finish(t)
	start(t, nil, must(standin.Tool("tsc"))(t), "--strict", "--noEmit", "--lib", "es2022", "--skipLibCheck", filepath.Join(folder, "agent.ts")).finish(t)
}
