package interop

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/checkout"
)

var operatorKey = cmp.Or(os.Getenv("PARLOR_TEST_OPERATOR_KEY"), "the-operator-key-of-the-interop-tests")

// scratch is a folder for what several tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "parlor-interop-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// parlorBinary builds the parlor command, and returns its path.
var parlorBinary = sync.OnceValues(func() (string, error) {
	checkout.DependOnSources()
	return checkout.BuildParlor(scratch)
})

// waysInServer returns the URL for a test named TestWaysIn…, which the Lambda
// stack's tests run too. It is PARLOR_TEST_URL, which other tests may share, or
// else a new `parlor serve`. Its access is open, and it takes any webhook.
func waysInServer(t *testing.T) string {
	t.Helper()
	if url := os.Getenv("PARLOR_TEST_URL"); url != "" {
		return strings.TrimSuffix(url, "/")
	}
	serve := standin.Command(must(parlorBinary())(t), "serve", "--addr", "127.0.0.1:0", "--store", "sqlite:"+filepath.Join(t.TempDir(), "parlor.db"))
	serve.Env = append(standin.Env("http://127.0.0.1:1"), "PARLOR_ACCESS=open", "PARLOR_OPERATOR_KEY="+operatorKey, "PARLOR_WEBHOOKS=any")
	log := bufio.NewReader(must(serve.StderrPipe())(t))
	if err := serve.Start(); err != nil {
		t.Fatal(err)
	}
	first, _ := log.ReadString('\n')
	rest := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(log)
		rest <- text
	}()
	t.Cleanup(func() {
		_ = serve.Process.Kill()
		if text := <-rest; t.Failed() {
			t.Logf("parlor serve logged:\n%s%s", first, text)
		}
		_ = serve.Wait()
	})
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(first)
	if url == "" {
		t.Fatal("parlor serve did not begin by logging its address")
	}
	return url
}
