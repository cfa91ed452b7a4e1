package cli

import (
	"bytes"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine/games"
)

var builtIn = Config{Games: games.All()}

func command(t *testing.T, config Config) *cobra.Command {
	t.Helper()
	root, err := rootCommand(config)
	must(t, err)
	return root
}

func run(t *testing.T, args ...string) (string, error) {
	t.Helper()
	return runWith(t, builtIn, args...)
}

func runWith(t *testing.T, config Config, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	root := command(t, config)
	root.SetOut(&out)
	root.SetErr(t.Output())
	root.SetArgs(args)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantAll(t *testing.T, out string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}
