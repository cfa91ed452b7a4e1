package apigateway_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/parlor/parlor/infra/apigateway"
)

type event = events.APIGatewayV2HTTPRequest

func invoke(t *testing.T, e event, handler http.HandlerFunc) events.APIGatewayV2HTTPResponse {
	t.Helper()
	e.RequestContext.HTTP.Method, e.RequestContext.DomainName = http.MethodPost, "parlor.example"
	reply, err := apigateway.Adapt(handler)(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestAPathIsNotDecodedOrParsedAgain(t *testing.T) {
	for _, id := range []string{"100%", "%41", "a#b", "a?b", "é è"} {
		mux := http.NewServeMux()
		mux.HandleFunc("/s/{id}", func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, r.PathValue("id")+" "+r.URL.Query().Get("q"))
		})
		if got, want := invoke(t, event{RawPath: "/s/" + id, RawQueryString: "q=%2541"}, mux.ServeHTTP).Body, id+" %41"; got != want {
			t.Errorf("the handler saw %q, want %q", got, want)
		}
	}
}

func TestAHeaderKeepsItsCommas(t *testing.T) {
	reply := invoke(t, event{RawPath: "/", Headers: map[string]string{"idempotency-key": "a,b"}}, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Header.Get("Idempotency-Key"))
	})
	if reply.Body != "a,b" {
		t.Errorf("the handler saw %q, want a,b", reply.Body)
	}
}

func TestAHandlerThatWritesNothingAnswers200(t *testing.T) {
	if reply := invoke(t, event{RawPath: "/"}, func(http.ResponseWriter, *http.Request) {}); reply.StatusCode != http.StatusOK {
		t.Errorf("got %d, want 200", reply.StatusCode)
	}
}

func TestBytesStatusAndTypePassBothWays(t *testing.T) {
	const notUTF8 = "//57AA=="
	reply := invoke(t, event{RawPath: "/", Body: notUTF8, IsBase64Encoded: true}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_, _ = io.Copy(w, r.Body)
	})
	if reply.Body != notUTF8 || !reply.IsBase64Encoded || reply.StatusCode != http.StatusCreated || reply.Headers["Content-Type"] != "application/json" {
		t.Errorf("got %+v", reply)
	}
}
