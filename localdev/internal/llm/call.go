package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	// MaxReplyBytes is several times what the longest reasoning takes.
	MaxReplyBytes = 4 << 20

	// callTimeout ends a call that hangs at a table with very long turns.
	callTimeout = 10 * time.Minute
)

// sharedHTTP keeps a connection for each of many games, where the default keeps two.
var sharedHTTP = &http.Client{
	Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute},
	Timeout:   callTimeout,

	// Any other redirect would lose the request's body, or take the key elsewhere.
	CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if first := via[0].URL; next.Method != http.MethodPost || next.URL.Host != first.Host || next.URL.Scheme != first.Scheme || len(via) > 3 {
			return http.ErrUseLastResponse
		}
		return nil
	},
}

// Complete makes one call, or another at once if the endpoint refuses a part of
// the request that has a second form. A failure may have used tokens too.
func (c *Client) Complete(ctx context.Context, request Request) (Reply, *Error) {
	s := settings{c.config, c.refusesMaxTokens.Load(), c.refusesSystemRole.Load()}
	for {
		reply, failure := c.call(ctx, request, s)
		switch {
		case failure == nil:
			c.refusesMaxTokens.Store(s.refusesMaxTokens)
			c.refusesSystemRole.Store(s.refusesSystemRole)
			return reply, nil
		case failure.matches(wasCutOff), failure.matches(wasMalformed):
			return Reply{CutOff: failure.matches(wasCutOff), Usage: reply.Usage}, nil
		case !s.refusesMaxTokens && s.MaxReplyTokens > 0 && failure.Kind == BadPromptOrSetting && failure.matches(wantsNewLimitName):
			s.refusesMaxTokens = true
		case !s.refusesSystemRole && failure.Kind != Busy && failure.Kind != TooLong && failure.matches(systemRole):
			s.refusesSystemRole = true
		default:
			failure.Detail = c.withoutSecrets(failure)
			return reply, failure
		}
	}
}

func (c *Client) call(ctx context.Context, request Request, s settings) (Reply, *Error) {
	response, err := c.post(ctx, request, s)
	if err != nil {
		return Reply{}, unreachable(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxReplyBytes+1))
	switch {
	case response.StatusCode >= http.StatusMultipleChoices:
		return Reply{}, failureOf(response, body)
	case err != nil:
		return Reply{}, unreachable(err)
	case len(body) > MaxReplyBytes:
		return Reply{}, &Error{Kind: Down, Detail: fmt.Sprintf("its reply is over the limit of %d MiB", MaxReplyBytes>>20)}
	}
	reply, failure := c.config.API.dialect.decode(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if failure != nil {
		failure.RetryAfter = retryAfter(response.Header)
	}
	return reply, failure
}

func (c *Client) post(ctx context.Context, request Request, s settings) (*http.Response, error) {
	dialect := c.config.API.dialect
	fields := dialect.encode(request, s)
	if fields["model"] = s.Model; s.Temperature != nil {
		fields["temperature"] = *s.Temperature
	}
	body, err := json.Marshal(merge(fields, s.Extra))
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("Accept", "application/json")
	for name, value := range dialect.headers(s.Key) {
		post.Header.Set(name, value)
	}
	return sharedHTTP.Do(post)
}
