package blackbox

import (
	"bufio"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/localdev/internal/checkout"
)

const (
	repoRoot = "../../.."

	// patience bounds whatever should happen soon, even on a loaded machine.
	patience = 60 * time.Second
)

var (
	baseURL     = strings.TrimSuffix(os.Getenv("PARLOR_TEST_URL"), "/")
	operatorKey = os.Getenv("PARLOR_TEST_OPERATOR_KEY")
	onLambda    = os.Getenv("PARLOR_TEST_LAMBDA") == "1"
)

func TestMain(m *testing.M) {
	// Many tests sleep until a deadline, so more can run at once than there are
	// cores. The command line is parsed later, and still has the last word.
	_ = flag.Set("test.parallel", "10")
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	if baseURL != "" {
		m.Run()
		return nil
	}
	dir, err := os.MkdirTemp("", "parlor-blackbox-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	operatorKey = rand.Text() + rand.Text()
	stop, err := startServer(dir)
	if err != nil {
		return err
	}
	m.Run()
	client.CloseIdleConnections()
	return stop()
}

// startServer builds and starts parlor serve, and sets baseURL.
func startServer(dir string) (stop func() error, err error) {
	binary, err := checkout.BuildParlor(dir)
	if err != nil {
		return nil, err
	}
	server := exec.Command(binary, "serve", "--addr", "127.0.0.1:0", "--store", "sqlite:"+filepath.Join(dir, "parlor.db"))
	server.Env = append(os.Environ(), "PARLOR_ACCESS=open", "PARLOR_WEBHOOKS=any", "PARLOR_OPERATOR_KEY="+operatorKey,
		"GOGC=", // With a setting, serve would not pace its own collector.
		"AWS_EC2_METADATA_DISABLED=true", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_ENDPOINT_URL=http://127.0.0.1:1")
	stderr, err := server.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	address, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		log := readLog(stderr, address)
		if err := server.Wait(); err != nil {
			ended <- fmt.Errorf("parlor serve: %w\n%s", err, log)
		}
		close(ended)
	}()
	stop = func() error {
		_ = server.Process.Signal(os.Interrupt)
		defer time.AfterFunc(patience, func() { _ = server.Process.Kill() }).Stop()
		return <-ended
	}
	select {
	case baseURL = <-address:
		return stop, nil
	case err := <-ended:
		return nil, errors.Join(errors.New("parlor serve ended before it logged its address"), err)
	case <-time.After(patience):
		return nil, errors.Join(errors.New("parlor serve did not log its address"), stop())
	}
}

// readLog reports the address that the server logs, and returns the log's tail.
func readLog(stderr io.Reader, address chan<- string) string {
	pattern := regexp.MustCompile(`url=(http://127\.0\.0\.1:\d+)`)
	var tail []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if match := pattern.FindStringSubmatch(lines.Text()); match != nil && address != nil {
			address <- match[1]
			address = nil
		}
		tail = append(tail[max(0, len(tail)-50):], lines.Text())
	}
	return strings.Join(tail, "\n")
}
