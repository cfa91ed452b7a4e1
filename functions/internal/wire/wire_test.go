package wire

import (
	"net/http"
	"testing"
)

func TestOnlyTheBearerSchemeYieldsItsToken(t *testing.T) {
	for header, want := range map[string]string{
		"":                "",
		"Bearer secret":   "secret",
		" bearer  secret": "secret",
		"secret":          "Authorization: secret",
		"Bearer":          "Authorization: Bearer",
		"Basic secret":    "Authorization: Basic secret",
	} {
		if got := Bearer(&http.Request{Header: http.Header{"Authorization": {header}}}); got != want {
			t.Errorf("%q gave %q, want %q", header, got, want)
		}
	}
}
