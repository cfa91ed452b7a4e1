package mcp

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
)

// A host may split its input with Python's splitlines(), which also splits at U+0085.
func TestAReplyHasNoBareLineBreak(t *testing.T) {
	url := startServer(t)
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	defer requests.Close()
	go func() { _ = out.CloseWithError(Serve(t.Context(), url, "", in, out)) }()
	go fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":"a\u0085b","method":"ping"}`)
	if line, err := bufio.NewReader(replies).ReadString('\n'); err != nil || !strings.Contains(line, `"a\u0085b"`) {
		t.Errorf("got %q, %v", line, err)
	}
}
