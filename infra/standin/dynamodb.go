package standin

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// serveDynalite takes any free port, and ends when its parent closes its input.
// Left to itself, dynalite dies when a client is killed in the middle of a request.
const serveDynalite = `
const server = require("dynalite")({createTableMs: 0, deleteTableMs: 0, updateTableMs: 0});
server.keepAliveTimeout = 600000;
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.on("uncaughtException", (error) => { if (error.code !== "ECONNRESET") throw error; });
process.stdin.on("end", () => process.exit()).resume();
`

// StartDynamoDB runs dynalite, which keeps its tables in memory. Its conditions
// are atomic and its indexes work, but it has no transactions.
func StartDynamoDB() (url string, stop func(), err error) {
	path, err := Tool("dynalite")
	if err != nil {
		return "", nil, err
	}
	cmd := Command("node", "--eval", serveDynalite)
	cmd.Dir, cmd.Stderr = filepath.Join(path, "..", "..", ".."), os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := cmd.Start(); err != nil {
		return "", nil, fmt.Errorf("start dynalite: %w", err)
	}
	stop = func() {
		_ = stdin.Close()
		_ = cmd.Wait()
	}
	port, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("dynalite did not start: %w", err)
	}
	return "http://127.0.0.1:" + strings.TrimSpace(port), stop, nil
}

// DynamoDB is StartDynamoDB for the length of a test. Under -short it skips the
// test, so that `make quick` needs only Go.
func DynamoDB(t testing.TB) (url string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs dynalite")
	}
	url, stop, err := StartDynamoDB()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return url
}
