package cli

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const savedExport = "../internal/records/testdata/saved.jsonl"

func TestViewServesStandardInputOnLoopbackUntilItIsStopped(t *testing.T) {
	export, err := os.ReadFile(savedExport)
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	said, out := io.Pipe()
	root := command(t, builtIn)
	root.SetIn(strings.NewReader(string(export)))
	root.SetOut(out)
	root.SetArgs([]string{"view", "--port", "0", "-"})
	ended := make(chan error, 1)
	go func() {
		ended <- root.ExecuteContext(ctx)
		out.Close()
	}()
	line, _ := bufio.NewReader(said).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	if address == "" {
		t.Fatalf("it said %q", line)
	}
	reply, err := http.Get(address)
	must(t, err)
	defer reply.Body.Close()
	if page, _ := io.ReadAll(reply.Body); !strings.Contains(string(page), "standard input, record 1") {
		t.Errorf("the first page is %s", page)
	}
	stop()
	must(t, <-ended)
}

func TestViewRefusesToStartAndNamesTheCause(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	for want, args := range map[string][]string{
		"say what to view":              {},
		"cannot read missing.jsonl":     {"missing.jsonl"},
		"no game to show":               {t.TempDir()},
		"cannot listen on port " + port: {"--port", port, savedExport},
	} {
		if _, err := run(t, append([]string{"view"}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("view %v gave %v, want an error with %q", args, err, want)
		}
	}
}
