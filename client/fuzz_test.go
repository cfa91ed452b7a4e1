package client_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
)

type cannedReply func() *http.Response

func (c cannedReply) RoundTrip(*http.Request) (*http.Response, error) { return c(), nil }

func FuzzOnlyASoundReplyIsASuccess(f *testing.F) {
	f.Add(uint16(0), "", `{"id":"x","seq":3,"legal_actions":[{"action":"check","turn":2}]}`)
	f.Add(uint16(0), "", `<html>`)
	f.Add(uint16(209), "", `{"code":"stale_turn","detail":"Late.","turn":3,"legal_actions":[]}`)
	f.Add(uint16(303), "99999999999999999999", `{"message":"Service Unavailable"}`)
	f.Add(uint16(229), "Wed, 21 Oct 2015 07:28:00 GMT", `null`)
	f.Fuzz(func(t *testing.T, offset uint16, retryAfter, body string) {
		status := 200 + int(offset)%400
		server := client.New("http://127.0.0.1", "")
		server.Patience = 0
		server.HTTP = &http.Client{Transport: cannedReply(func() *http.Response {
			return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {retryAfter}}, Body: io.NopCloser(strings.NewReader(body))}
		})}
		view, err := server.Table("id", "the-token").View(t.Context())
		if err == nil && (view == nil || status >= 300 || !json.Valid([]byte(body))) || err != nil && err.Error() == "" {
			t.Fatalf("%d %q gives %v, %v", status, body, view, err)
		}
	})
}
