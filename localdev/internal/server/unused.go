package server

import (
	"net"
	"net/http"
	"sync"
)

// closeUnusedOnShutdown ends the connections that have never carried a request.
// A client with calls at once may dial one to spare, and Shutdown would wait five seconds for it.
func closeUnusedOnShutdown(server *http.Server) {
	var unused sync.Map
	note := server.ConnState
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		note(conn, state)
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else {
			unused.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close()
		}
	})
}
