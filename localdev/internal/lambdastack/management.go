package lambdastack

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/parlor/parlor/infra/standin"
)

// connectionsPath begins the path by which a function posts to a connection.
func (a *SocketAPI) connectionsPath() string { return "/" + a.Stage + "/@connections/" }

// post stands in for the management API's PostToConnection.
func (s *sockets) post(r *http.Request, call *Call) action {
	id := strings.TrimPrefix(r.URL.Path, s.api.connectionsPath())
	call.Action = "execute-api:ManageConnections"
	call.Needs = []Permission{{Action: call.Action, Resource: arn("execute-api", s.api.ID+"/"+s.api.Stage+"/POST/@connections/"+id)}}
	return func() reply {
		switch {
		case !isSigned(r, call.Request, "execute-api"):
			return (&awsError{http.StatusForbidden, "InvalidSignatureException", "The request's signature does not match."}).send
		case len(call.Request) > maxMessage:
			return (&awsError{http.StatusRequestEntityTooLarge, "PayloadTooLargeException", "The message is over 128 KB."}).send
		case !s.send(id, call.Request):
			return (&awsError{http.StatusGone, "GoneException", "The connection is gone."}).send
		}
		return func(http.ResponseWriter) {}
	}
}

// isSigned reports whether a request's signature is right, by signing it again. Only this
// service needs the check: the SDK signs the others' calls.
func isSigned(r *http.Request, body []byte, service string) bool {
	given := r.Header.Get("Authorization")
	_, signed, _ := strings.Cut(given, "SignedHeaders=")
	signed, _, _ = strings.Cut(signed, ",")
	again := r.Clone(r.Context())
	again.Header, again.ContentLength = http.Header{}, 0
	for name := range strings.SplitSeq(signed, ";") {
		if name == "content-length" {
			again.ContentLength = r.ContentLength
		} else if name != "host" {
			again.Header[http.CanonicalHeaderKey(name)] = r.Header.Values(name)
		}
	}
	credentials, _ := standin.Config("").Credentials.Retrieve(r.Context()) // They are constants.
	credentials.AccessKeyID = accessKeyOf(r)
	at, err := time.Parse(amzDate, r.Header.Get("X-Amz-Date"))
	if err == nil {
		err = v4.NewSigner().SignHTTP(r.Context(), credentials, again, fmt.Sprintf("%x", sha256.Sum256(body)), service, region, at)
	}
	return err == nil && again.Header.Get("Authorization") == given
}
