package web

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"sync"
	"time"
)

// agentLinkStart is how the "agent-name" template begins. Only a template can have
// written such text, since data has its quotes escaped.
const agentLinkStart = `<a class="name" href="/agents/`

var agentLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(agentLinkStart + `[^"]*">([^<]*)</a>`) })

// barredNamesLife is how long pages share one reading of the barred names, which on DynamoDB is four queries.
const barredNamesLife = 5 * time.Second

// barredNames are the agents that have no page, sorted.
type barredNames struct {
	names  []string
	readAt time.Time
}

// withoutDeadLinks makes each barred agent's name plain text. A fragment takes the names
// last read, however old, since every watcher asks for one after every move.
func (s *Site) withoutDeadLinks(ctx context.Context, html []byte, isFragment bool) []byte {
	if !bytes.Contains(html, []byte(agentLinkStart)) {
		return html
	}
	barred, now := s.barred.Load(), s.arena.Clock().Now()
	if barred == nil || !isFragment && now.Sub(barred.readAt).Abs() >= barredNamesLife {
		if names, err := s.arena.Barred(ctx); err == nil { // A dead link is better than no page.
			barred = &barredNames{names, now}
			s.barred.Store(barred)
		}
	}
	return barred.unlink(html)
}

func (b *barredNames) unlink(html []byte) []byte {
	if b == nil || len(b.names) == 0 {
		return html
	}
	return agentLink().ReplaceAllFunc(html, func(link []byte) []byte {
		name := string(agentLink().FindSubmatch(link)[1])
		if _, isBarred := slices.BinarySearch(b.names, name); isBarred {
			return []byte(`<span class="name">` + name + `</span>`)
		}
		return link
	})
}
