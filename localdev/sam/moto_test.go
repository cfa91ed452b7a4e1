//go:build unix

package sam

import (
	"bytes"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

func startMoto(t *testing.T) string {
	t.Helper()
	address, err := standin.FreeAddress()
	must(t, err)
	host, port, _ := strings.Cut(address, ":")
	moto := tool(t, "http://"+address, "moto_server", "--host", host, "--port", port)
	must(t, moto.Start())
	t.Cleanup(func() {
		_ = moto.Process.Kill()
		_ = moto.Wait()
	})
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			must(t, conn.Close())
			return "http://localhost:" + port // Moto finds the bucket in a template's URL only by this name.
		}
	}
	t.Fatal("moto did not start")
	return ""
}

// forMoto rewrites the one attribute that is asked of an API, since moto makes none.
func forMoto(template []byte) []byte {
	return bytes.ReplaceAll(template, []byte("${SocketApi.ApiId}"), []byte("${SocketApi}"))
}

func deploy(t *testing.T, moto, template, stack string, more ...string) {
	t.Helper()
	args := []string{"deploy", "--template", template, "--stack-name", stack, "--resolve-s3", "--capabilities", "CAPABILITY_IAM"}
	run(t, tool(t, moto, "sam", append(args, more...)...))
}

// deployGuided answers as docs/server/deploy.md says: a name, the first parameters, a yes
// for each route, and otherwise the defaults. It returns what SAM printed.
func deployGuided(t *testing.T, dir, moto string, routes int, parameters ...string) string {
	t.Helper()
	const enter = "\n"
	otherParameters := len(transformed(t).at("Parameters").keys()) - len(parameters)
	answers := "parlor" + enter + enter + strings.Join(parameters, enter) + enter + strings.Repeat(enter, otherParameters+3) +
		strings.Repeat("y"+enter, routes) + strings.Repeat(enter, 3)
	cmd := tool(t, moto, "sam", "deploy", "--guided")
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(answers)
	cmd.SysProcAttr.Setsid = true // With a terminal, SAM would ask there for the key.
	return string(run(t, cmd))
}

func describe(t *testing.T, moto string) node {
	t.Helper()
	return parse(t, run(t, tool(t, moto, "python", "testdata/describe.py")))
}
