package webhook

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// Nothing here is dialled or resolved but the tests' own receivers on loopback.

func TestTheGuardAllowsOnlyPublicAddressesAtAnyPort(t *testing.T) {
	guard := Public.guard()
	for address, isAllowed := range map[string]bool{
		"93.184.215.14:443": true, "93.184.215.14:8443": true, "[2606:2800:21f::1]:443": true,
		"127.0.0.1:443": false, "127.9.9.9:443": false, "0.0.0.0:443": false, "10.0.0.1:443": false, "172.16.0.1:443": false,
		"192.168.1.1:443": false, "169.254.169.254:443": false, "100.64.0.1:443": false, "224.0.0.1:443": false,
		"[::1]:443": false, "[::]:443": false, "[::ffff:127.0.0.1]:443": false, "[fe80::1%eth0]:443": false,
		"[fd00:ec2::254]:443": false, "[64:ff9b::a00:1]:443": false, "[2002:a00:1::]:443": false,
	} {
		network := map[bool]string{true: "tcp6", false: "tcp4"}[strings.HasPrefix(address, "[")]
		want(t, address, guard(network, address, nil) == nil, isAllowed)
	}
}

func TestEachModeJudgesAURLsForm(t *testing.T) {
	for url, allowedBy := range map[string][2]bool{ // By Public and by Any.
		"https://example.com": {true, true}, "HTTPS://example.com:8443/a?b=c#d": {true, true}, "http://example.com": {false, true},
		"https://me@example.com": {}, "https://example.com:0": {}, "https://example.com:65536": {}, "https://:443": {}, "https:///a": {},
		"https:example.com": {}, "example.com": {}, "ftp://example.com": {}, "file:///a": {}, "https://example.com/\r\nA:b": {}, "": {},
	} {
		want(t, url, [2]bool{Public.checkURL(url) == nil, Any.checkURL(url) == nil}, allowedBy)
		want(t, url+" when off", Off.checkURL(url) == nil, false)
	}
}

func TestAModeIsReadInAnyCaseAndIsPublicUnlessGiven(t *testing.T) {
	for text, mode := range map[string]Mode{"": Public, "public": Public, " Any\n": Any, "OFF": Off} {
		want(t, text, must(ParseMode(text)), mode)
	}
	_, err := ParseMode("yes")
	wantCause(t, err, `PARLOR_WEBHOOKS must be public, any or off, not "yes"`)
}

const someSecret = "whsec_c2VjcmV0"

func wantCause(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "127.0.0.1") {
		t.Errorf("got %v, want an error that says %q and names no address", err, cause)
	}
}

func TestAPublicClientNeverConnectsToLoopback(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.StartTLS()
	defer server.Close()
	wantCause(t, NewClient(Public).Challenge(t.Context(), server.URL, someSecret), "no public address")
	wantCause(t, NewClient(Any).Challenge(t.Context(), server.URL, someSecret), "certificate")
	want(t, "connections, with the second client's", connections.Load(), 1)
}

func TestAWebhookSetUnderAnyIsNotSentUnderPublic(t *testing.T) {
	c := newClub(t, "ada", "bo")
	ada := c.hook("ada", 200)
	c.Client = NewClient(Public)
	must(c.attempt(t.Context(), Event{Agent: "ada", Type: typeEnded, Session: c.finish()}))
	want(t, "posts", len(ada.got()), 0)
	want(t, "the status names https", strings.Contains(c.status("ada").LastDelivery.Error, "https"), true)
}

func TestAnEndlessReplyIsReadOnlySoFar(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	}))
	defer server.Close()
	_, reply, err := NewClient(Any).post(t.Context(), server.URL, someSecret, "id", nil)
	want(t, "bytes read", len(must(reply, err)), maxReplyBytes)
}
