package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/parlor/parlor/engine"
)

const (
	firstBackoff = 50 * time.Millisecond
	lastBackoff  = 5 * time.Second

	// longestRetryAfter leaves room to add a backoff without overflow.
	longestRetryAfter = (1 << 31) * time.Second

	// attemptTimeout outlasts the longest wait, and ends a request that went silent.
	attemptTimeout = 35 * time.Second

	maxReplyBytes = 16 << 20
)

// sharedHTTP keeps a connection for each of many seats, where the default keeps two.
var sharedHTTP = &http.Client{Transport: &http.Transport{
	Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
	MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute,
}}

// Error is a server's refusal.
type Error struct {
	Status int         `json:"status"`
	Code   engine.Code `json:"code"` // Empty if a gateway answered in the server's place.
	Detail string      `json:"detail"`

	// Turn and LegalActions come with a refused move.
	Turn         int             `json:"turn"`
	LegalActions []engine.Choice `json:"legal_actions"`

	RetryAfter time.Duration `json:"-"`
}

func (e *Error) Error() string {
	if e.Code == "" {
		return fmt.Sprintf("the server answered %d %s", e.Status, http.StatusText(e.Status))
	}
	return fmt.Sprintf("%s (%s)", e.Detail, e.Code)
}

// CodeOf returns the code of a server's refusal, or "" for any other error.
func CodeOf(err error) engine.Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

type request struct {
	method, path   string
	bearer         string
	idempotencyKey string
	body           any

	// isFinal, if set, reports whether to give up on an error that would otherwise be retried.
	isFinal func(error) bool
}

func call[Reply any](ctx context.Context, c *Client, req request) (*Reply, error) {
	reply := new(Reply)
	if err := c.do(ctx, req, reply); err != nil {
		return nil, err
	}
	return reply, nil
}

// do retries after a lost reply, a 429 or a 5xx, until its patience runs out.
func (c *Client) do(ctx context.Context, req request, reply any) error {
	var giveUp time.Time
	for backoff := firstBackoff; ; backoff = min(2*backoff, lastBackoff) {
		again, err := c.attempt(ctx, req, reply)
		if !again || (req.isFinal != nil && req.isFinal(err)) {
			return err
		}
		if giveUp.IsZero() {
			giveUp = time.Now().Add(c.Patience)
		}
		delay := jittered(backoff)
		if refusal, ok := errors.AsType[*Error](err); ok {
			if delay += refusal.RetryAfter; refusal.Code == engine.RateLimited && c.OnLimit != nil && req.isFinal == nil {
				c.OnLimit(refusal)
				giveUp = time.Time{}
			}
		}
		if !giveUp.IsZero() && time.Now().Add(delay).After(giveUp) {
			return err
		}
		if err := pause(ctx, delay); err != nil {
			return err
		}
	}
}

func (c *Client) attempt(ctx context.Context, req request, reply any) (again bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	httpRequest, err := c.build(ctx, req)
	if err != nil {
		return false, err
	}
	response, err := c.HTTP.Do(httpRequest)
	if err != nil {
		return true, err
	}
	defer response.Body.Close()
	c.push.skew.learn(response.Header)
	if last := response.Request; last != nil && last.Method != req.method {
		// A redirect turned the request into a GET, whose reply would pass for a success.
		return false, fmt.Errorf("%s redirects to %s, so use that server's own URL", c.baseURL, last.URL.Redacted())
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return true, err
	}
	if len(data) > maxReplyBytes {
		return false, fmt.Errorf("%s did not answer as a Parlor server does: its reply is over 16 MiB", c.baseURL)
	}
	if status := response.StatusCode; status >= http.StatusMultipleChoices {
		refusal := refusalOf(response, data)
		if refusal.Code == "" && isBusy(status) {
			c.push.noteBusy()
		}
		return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError, refusal
	}
	if reply == nil {
		return false, nil
	}
	if err := json.Unmarshal(data, reply); err != nil {
		return false, fmt.Errorf("%s did not answer as a Parlor server does: %w", c.baseURL, err)
	}
	return false, nil
}

func (c *Client) build(ctx context.Context, req request) (*http.Request, error) {
	var body []byte
	if req.body != nil {
		var err error
		if body, err = json.Marshal(req.body); err != nil {
			return nil, err
		}
	}
	built, err := http.NewRequestWithContext(ctx, req.method, c.baseURL+req.path, bytes.NewReader(body))
	if err != nil || (built.URL.Scheme != "http" && built.URL.Scheme != "https") || built.URL.Host == "" {
		return nil, fmt.Errorf("%q is not a server's URL, such as http://127.0.0.1:8080", c.baseURL)
	}
	if body != nil {
		built.Header.Set("Content-Type", "application/json")
	}
	if req.bearer != "" {
		built.Header.Set("Authorization", "Bearer "+req.bearer)
	}
	if req.idempotencyKey != "" {
		built.Header.Set("Idempotency-Key", req.idempotencyKey)
	}
	return built, nil
}

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}

func refusalOf(response *http.Response, body []byte) *Error {
	refusal := new(Error)
	_ = json.Unmarshal(body, refusal) // A gateway's own errors are not problem+json.
	refusal.Status = response.StatusCode
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		refusal.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(header); err == nil {
		refusal.RetryAfter = min(max(0, time.Until(at)), longestRetryAfter)
	}
	return refusal
}

func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(delay):
		return nil
	}
}
