package web

import (
	"context"
	"net/http"
	"regexp"
	"sync"
)

// Saved is what `parlor view` puts around a page, in place of a server's navigation.
type Saved struct {
	Nav []SavedLink

	// These are a record's. Source is its file, and Others are the other games there.
	Source string
	Others []SavedLink
	Notes  []string

	// Verify is the argument with which `parlor verify` checks the record.
	Verify string
}

// SavedLink has no URL if it stands for the page itself.
type SavedLink struct{ Text, URL string }

type savedKey struct{}

// WithSaved marks a request as one for a saved record. Its page then offers only what works without a server.
func WithSaved(r *http.Request, saved *Saved) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), savedKey{}, saved))
}

// savedOf returns nil on a server.
func savedOf(r *http.Request) *Saved {
	saved, _ := r.Context().Value(savedKey{}).(*Saved)
	return saved
}

// A server never needs these, so its start does not compile them.
var (
	linkFromRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` href="/[^"]*"`) })
	savedAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ href="/("|(api/)?sessions|reports/|static/)`) })
)

// withoutServerLinks leaves only the words of a link to a page that needs a server,
// such as an agent's. As in relocate, only a template can have written one.
func withoutServerLinks(html []byte) []byte {
	return linkFromRoot().ReplaceAllFunc(html, func(link []byte) []byte {
		if savedAddress().Match(link) {
			return link
		}
		return nil
	})
}
