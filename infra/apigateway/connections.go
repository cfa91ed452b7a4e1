package apigateway

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"
)

var (
	// ErrGone reports that a connection has closed.
	ErrGone = errors.New("the connection is gone")

	// ErrBusy reports that the client is not reading, or that the API is throttled.
	ErrBusy = errors.New("the connection takes no more for now")
)

const (
	postAttempts = 3
	postPatience = 2 * time.Second
	firstPause   = 50 * time.Millisecond
	idleSockets  = 64
)

// Connections posts to the clients of a WebSocket API. It is safe for concurrent use.
type Connections struct {
	config   aws.Config
	endpoint string
	signer   *v4.Signer
	http     *http.Client
}

// NewConnections returns a client for the https URL of the API's stage, or an error if
// that is no URL. It does not call AWS.
func NewConnections(config aws.Config, stageURL string) (*Connections, error) {
	if parsed, err := url.Parse(stageURL); err != nil || parsed.Host == "" {
		return nil, fmt.Errorf("%q is not the URL of a WebSocket API's stage", stageURL)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = idleSockets
	return &Connections{
		config: config, endpoint: strings.TrimRight(stageURL, "/") + "/@connections/",
		signer: v4.NewSigner(), http: &http.Client{Transport: transport, Timeout: postPatience},
	}, nil
}

// Post sends one message. It returns ErrGone if the connection has closed, and ErrBusy if
// it is throttled. It tries again after a failure that may pass, so the client may get the
// message twice.
func (c *Connections) Post(ctx context.Context, connectionID string, data []byte) error {
	for attempt := 1; ; attempt++ {
		status, err := c.post(ctx, connectionID, data)
		mayPass := status == 0 || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		if err == nil || !mayPass || attempt == postAttempts || ctx.Err() != nil {
			return err
		}
		time.Sleep(rand.N(firstPause << attempt))
	}
}

func (c *Connections) post(ctx context.Context, connectionID string, data []byte) (status int, _ error) {
	// An id ends in "=", which is signed as the SDK's own clients escape it.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint+httpbinding.EscapePath(connectionID, true), bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/octet-stream")
	credentials, err := c.config.Credentials.Retrieve(ctx)
	if err != nil {
		return 0, err
	}
	sum := sha256.Sum256(data)
	if err := c.signer.SignHTTP(ctx, credentials, request, hex.EncodeToString(sum[:]), "execute-api", c.config.Region, time.Now()); err != nil {
		return 0, err
	}
	reply, err := c.http.Do(request)
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	// The body is not reported, since a refused signature's repeats the session token.
	_, _ = io.Copy(io.Discard, reply.Body)
	switch status = reply.StatusCode; {
	case status == http.StatusGone:
		return status, ErrGone
	case status == http.StatusTooManyRequests:
		return status, ErrBusy
	case status >= http.StatusMultipleChoices:
		return status, fmt.Errorf("posting to a connection: %s %s", reply.Status, reply.Header.Get("X-Amzn-ErrorType"))
	}
	return status, nil
}
