package promises

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func buildParlor(t *testing.T, root string) string {
	binary := filepath.Join(t.TempDir(), "parlor")
	runGo(t, root, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./localdev/parlor")
	return binary
}

// helpOf returns a function that gives the help of a command, such as "parlor admin".
func helpOf(t *testing.T, binary string) func(command string) string {
	return func(command string) string {
		help, err := exec.Command(binary, append(strings.Fields(command)[1:], "--help")...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s --help: %v\n%s", command, err, help)
		}
		return string(help)
	}
}

var (
	helpSection = regexp.MustCompile(`(?m)^(.*):\n((?: .*\n)+)`)
	helpCommand = regexp.MustCompile(`(?m)^  (\S+) `)
	helpFlag    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--\S+)( \S)?`)
)

// commandLines lists a command, its flags and the commands under it.
func commandLines(command string, help func(command string) string) []string {
	lines := []string{"command " + command}
	_, usage, _ := strings.Cut(help(command), "Usage:")
	for _, section := range helpSection.FindAllStringSubmatch(usage, -1) {
		switch title, text := section[1], section[2]; {
		case strings.HasSuffix(title, "Flags"):
			lines = append(lines, flagLines(command, text)...)
		case strings.HasSuffix(title, "Commands"):
			for _, match := range helpCommand.FindAllStringSubmatch(text, -1) {
				if match[1] != "help" {
					lines = append(lines, commandLines(command+" "+match[1], help)...)
				}
			}
		}
	}
	return lines
}

func flagLines(command, help string) (lines []string) {
	for _, match := range helpFlag.FindAllStringSubmatch(help, -1) {
		short, long, value := match[1], match[2], ""
		if match[3] != "" {
			value = " VALUE"
		}
		for _, name := range []string{short, long} {
			if name != "" && long != "--help" {
				lines = append(lines, "command "+command+" "+name+value)
			}
		}
	}
	return lines
}

// toolLines lists the tools of parlor mcp and their arguments, as a guest and an agent get them.
func toolLines(t *testing.T, binary string) (lines []string) {
	unused := httptest.NewServer(http.NotFoundHandler())
	defer unused.Close()
	for _, key := range []string{"", strings.Repeat("k", 32)} {
		cmd := exec.Command(binary, "mcp", "--server", unused.URL, "--key", key)
		cmd.Env = []string{}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "promises"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
		check(t, err)
		for tool, err := range session.Tools(t.Context(), nil) {
			check(t, err)
			data, err := json.Marshal(tool.InputSchema)
			check(t, err)
			var arguments schema
			check(t, json.Unmarshal(data, &arguments))
			lines = append(lines, arguments.fieldLines("mcp "+tool.Name, nil)...)
		}
		check(t, session.Close())
	}
	return lines
}
