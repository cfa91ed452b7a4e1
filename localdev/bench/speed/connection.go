package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
)

// connection is one seat's own HTTP/1.1 connection. The driver shares the
// server's cores, so it is as light as can be: net/http's client costs more than
// the echo server does.
type connection struct {
	conn          net.Conn
	reader        *bufio.Reader
	request, body []byte
}

// dialSeats opens a connection for each seat of a table. They close when ctx ends.
func dialSeats(ctx context.Context, addr string) (seats [3]*connection, _ error) {
	for i := range seats {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			return seats, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		seats[i] = &connection{conn: conn, reader: bufio.NewReaderSize(conn, 16<<10)}
	}
	return seats, nil
}

// head returns a request as far as the value of its Content-Length.
func head(method, path, token string) []byte {
	if token != "" {
		token = "Authorization: Bearer " + token + "\r\n"
	}
	return []byte(method + " " + path + " HTTP/1.1\r\nHost: parlor\r\nContent-Type: application/json\r\n" + token + "Content-Length: ")
}

// call returns a 2xx reply's body, which is good until the next call.
func (c *connection) call(head, body []byte) ([]byte, error) {
	c.request = strconv.AppendInt(append(c.request[:0], head...), int64(len(body)), 10)
	c.request = append(append(c.request, "\r\n\r\n"...), body...)
	if _, err := c.conn.Write(c.request); err != nil {
		return nil, err
	}
	ok, length := false, 0
	for {
		line, err := c.reader.ReadSlice('\n')
		if err != nil {
			return nil, err
		}
		if len(line) <= len("\r\n") {
			break
		}
		ok = ok || bytes.HasPrefix(line, []byte("HTTP/1.1 2"))
		if value, found := bytes.CutPrefix(line, []byte("Content-Length:")); found {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(value)))
		}
	}
	c.body = slices.Grow(c.body[:0], length)[:length]
	if _, err := io.ReadFull(c.reader, c.body); err != nil {
		return nil, err
	}
	if !ok || length == 0 {
		return nil, fmt.Errorf("a request was refused: %s", c.body)
	}
	return c.body, nil
}
