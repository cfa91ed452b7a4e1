package web

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
)

// agentLinkStart is how the "agent-name" template begins. Only a template can have
// written such text, since data has its quotes escaped.
const agentLinkStart = `<a class="name" href="/agents/`

var agentLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(agentLinkStart + `[^"]*">([^<]*)</a>`) })

// barredNames are the agents that have no page, as they were last read.
type barredNames struct{ names atomic.Pointer[[]string] }

// withoutDeadLinks makes each barred agent's name plain text. A whole page reads the names
// afresh. A fragment takes those last read, since every watcher asks for one after every move.
func (s *Site) withoutDeadLinks(ctx context.Context, html []byte, isFragment bool) []byte {
	if !bytes.Contains(html, []byte(agentLinkStart)) {
		return html
	}
	if !isFragment || s.barred.names.Load() == nil {
		if names, err := s.arena.Barred(ctx); err == nil { // A dead link is better than no page.
			s.barred.names.Store(&names)
		}
	}
	return s.barred.unlink(html)
}

func (b *barredNames) unlink(html []byte) []byte {
	names := b.names.Load()
	if names == nil || len(*names) == 0 {
		return html
	}
	return agentLink().ReplaceAllFunc(html, func(link []byte) []byte {
		name := string(agentLink().FindSubmatch(link)[1])
		if _, isBarred := slices.BinarySearch(*names, name); isBarred {
			return []byte(`<span class="name">` + name + `</span>`)
		}
		return link
	})
}
