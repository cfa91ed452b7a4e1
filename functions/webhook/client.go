package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"code.dny.dev/ssrf"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	answerWithin  = 5 * time.Second
	maxReplyBytes = 64 << 10
)

var errTimedOut = errors.New("it did not answer within 5 seconds")

// Client posts to receivers, wherever its mode allows.
type Client struct {
	mode Mode

	// A bare transport follows no redirect, and this one uses no proxy.
	transport *http.Transport
}

// NewClient returns a client that posts only where the mode allows.
func NewClient(mode Mode) *Client {
	return &Client{mode, &http.Transport{
		DialContext:            (&net.Dialer{Timeout: answerWithin, Control: mode.guard()}).DialContext,
		TLSHandshakeTimeout:    answerWithin,
		DisableCompression:     true,
		MaxResponseHeaderBytes: maxReplyBytes,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    maxInFlight,
		IdleConnTimeout:        time.Minute,
	}}
}

// Challenge checks that whoever answers at a URL wants events. It refuses as
// Invalid, with the cause.
func (c *Client) Challenge(ctx context.Context, url, secret string) error {
	challenge := rand.Text()
	body := fmt.Appendf(nil, `{"type":"challenge","challenge":%q}`, challenge)
	_, reply, err := c.post(ctx, url, secret, "challenge_"+rand.Text(), body)
	if err == nil && !bytes.Contains(reply, []byte(challenge)) {
		err = errors.New(`its answer to {"type":"challenge","challenge":"…"} did not hold that challenge`)
	}
	if err != nil {
		return refuseURL(err)
	}
	return nil
}

// post fails unless the answer is a 2xx. Its error is fit for the webhook's
// owner: it holds nothing that the receiver wrote, and no address.
func (c *Client) post(ctx context.Context, url, secret, id string, body []byte) (status int, reply []byte, err error) {
	if err := c.mode.checkURL(url); err != nil {
		return 0, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	request, err := signedRequest(ctx, url, secret, id, body)
	if err != nil {
		return 0, nil, errors.New("the request could not be signed")
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return 0, nil, c.explain(err)
	}
	defer response.Body.Close()
	reply, _ = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)) // The status stands, whatever becomes of the body.
	switch status = response.StatusCode; status / 100 {
	case 2:
		return status, reply, nil
	case 3:
		return status, nil, fmt.Errorf("it answered %d, and a redirect is not followed", status)
	}
	return status, nil, fmt.Errorf("it answered %d, not 2xx", status)
}

func signedRequest(ctx context.Context, url, secret, id string, body []byte) (*http.Request, error) {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	signature, err := signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Parlor")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	// This is not sent. It lets net/http try again when a kept connection has gone stale.
	request.Header["Idempotency-Key"] = nil
	return request, nil
}

func (c *Client) explain(err error) error {
	_, isUnknownName := errors.AsType[*net.DNSError](err)
	_, isBadCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, ssrf.ErrProhibitedIP) || (isUnknownName && c.mode == Public):
		// One answer for both, or a caller could learn which private names exist.
		return errors.New("its host has no public address" + anyHint)
	case isUnknownName:
		return errors.New("its host was not found")
	case isBadCertificate:
		return errors.New("its TLS certificate is not valid")
	case isNotTLS:
		return errors.New("it does not speak TLS")
	case isNetwork && network.Timeout():
		return errTimedOut
	}
	return errors.New("the connection failed")
}
