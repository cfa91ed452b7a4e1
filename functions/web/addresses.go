package web

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/functions/internal/wire"
)

// addressAttributes are those that hold an address. static/api.js has the same list.
var addressAttributes = []string{"href", "src", "action", "formaction"}

// relocate makes each address that begins at the server's root, as in href="/docs",
// relative to the page, so that it holds behind a proxy that strips a prefix.
// Only a template can have written such text, since data has its quotes escaped.
func relocate(html []byte, r *http.Request) []byte {
	root, out := rootFrom(r), make([]byte, 0, len(html)+len(html)/32)
	for {
		before, after, found := bytes.Cut(html, []byte(`="/`))
		if out = append(out, before...); !found {
			return out
		}
		start := "/"
		if endsInAddressAttribute(before) && !bytes.HasPrefix(after, []byte("/")) {
			start = root
		}
		out, html = append(append(out, `="`...), start...), after
	}
}

func endsInAddressAttribute(html []byte) bool {
	return slices.Contains(addressAttributes, string(html[bytes.LastIndexAny(html, " \t\n")+1:]))
}

// rootFrom returns the way from a page to the home page, ending in a slash.
func rootFrom(r *http.Request) string {
	// A proxy may serve the home page at /parlor too, where "./" would leave the prefix.
	// No cache keeps that page, so one caller's header reaches no other.
	if prefix := wire.Prefix(r); prefix != "" && r.URL.Path == "/" {
		return prefix + "/"
	}
	return cmp.Or(strings.Repeat("../", max(0, strings.Count(r.URL.EscapedPath(), "/")-1)), "./")
}

type link struct{ Text, URL string }
