//go:build linux

package faults

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/infra/standin"
)

// serveWithFewFiles starts a server that may have 1,024 files open.
func serveWithFewFiles(t *testing.T) (host string) {
	log := new(transcript)
	cmd := standin.Command("sh", "-c", `ulimit -n 1024 && exec "$0" serve --addr 127.0.0.1:0 --store memory`, binary)
	cmd.Env, cmd.Stderr = append(command().Env, "PARLOR_LIMITS=on"), log
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Kill)
		if _ = cmd.Wait(); strings.Contains(log.String(), "too many open files") {
			t.Error("the server ran out of files")
		}
	})
	eventually(t, "the server listens", func() bool { return listening.MatchString(log.String()) })
	return listening.FindStringSubmatch(log.String())[1]
}

// flood opens 1,100 connections from another loopback address, sends this on each, and keeps them open.
func flood(t *testing.T, host, request string) (statuses <-chan int) {
	dialer, replies := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}, make(chan int, 1100)
	for range cap(replies) {
		conn, err := dialer.DialContext(t.Context(), "tcp", host)
		check(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_, _ = io.WriteString(conn, request) // The server may have closed it already.
		go func() {
			if reply, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil { //nolint:bodyclose // The connection is closed at the end.
				replies <- reply.StatusCode
			} else {
				replies <- 0
			}
		}()
	}
	return replies
}

// It runs alone, so that a whole flood arrives before its first waits run out.
func TestOneAddressCannotUseUpTheServersFiles(t *testing.T) {
	host := serveWithFewFiles(t)
	s := &service{t: t}
	s.host.Store(&host)
	s.transport.DisableKeepAlives = true // So each of the other caller's requests needs a file.
	parlor := s.client(0)
	table, err := parlor.Create(t.Context(), engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}, TurnSeconds: new(600)})
	check(t, err)
	get := func(path string) string { return fmt.Sprintf("GET %s HTTP/1.1\r\nHost: %s\r\n", path, host) }

	// Each flood is left open under the next.
	for _, c := range []struct {
		what, request string
		refused       int
	}{
		{"held waits", get("/api/sessions/"+table.ID+"?wait=25&after=99") + "\r\n", 900},
		{"sockets", get("/api/socket") + "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", 844},
		{"idle connections", get("/healthz") + "\r\n", 0},
		{"silent connections", "", 0},
	} {
		statuses, seen := flood(t, host, c.request), map[int]int{}
		// A request that is late on a loaded machine is cut off as silent.
		for giveUp := time.After(patience); seen[http.StatusTooManyRequests]+seen[0] < c.refused; {
			select {
			case status := <-statuses:
				seen[status]++
			case <-giveUp:
				t.Fatalf("1,100 %s got %v", c.what, seen)
			}
		}
		if t.Logf("1,100 %s got %v", c.what, seen); seen[0] > seen[http.StatusTooManyRequests] {
			t.Errorf("most of the %s were cut off with no answer", c.what)
		}
		if status := s.health(); status != http.StatusOK {
			t.Errorf("beside 1,100 %s, /healthz answers %d", c.what, status)
		}
		_, err := parlor.Table(table.ID, table.Tokens[0].Token).Say(t.Context(), engine.Message{Text: "Still here."})
		check(t, err)
	}
}
