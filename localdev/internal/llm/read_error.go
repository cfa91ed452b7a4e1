package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// failureOf reads a reply whose status is not 2xx.
func failureOf(response *http.Response, body []byte) *Error {
	failure := readError(body)
	failure.status, failure.RetryAfter = response.StatusCode, retryAfter(response.Header)
	if location, err := response.Location(); err == nil {
		failure.Detail = "it redirects to " + location.Scheme + "://" + location.Host + location.Path
	}
	return failure.classify()
}

// notAReply reads a 2xx that holds no reply: an error, or else a fault on the way.
func notAReply(body []byte) *Error {
	var value any
	if json.Unmarshal(body, &value) != nil || !isErrorShaped(value) {
		return &Error{Kind: Down, Detail: "its reply is not a chat model's: " + cmp.Or(excerpt(body), "it is empty")}
	}
	return readError(body).classify()
}

func isErrorShaped(value any) bool {
	if list, ok := value.([]any); ok && len(list) > 0 {
		value = list[0]
	}
	fields, _ := value.(object)
	_, isFlat := fields["message"].(string)
	return isFlat || fields["error"] != nil || fields["errors"] != nil || fields["detail"] != nil
}

// failureMidway reads an error inside a choice. The request was taken, so no setting is at fault.
func failureMidway(data []byte) *Error {
	failure := readError(data).classify()
	if failure.Kind == BadSetting || (failure.Kind == BadPromptOrSetting && failure.status == 0) {
		failure.Kind = Down
	}
	return failure
}

// unreachable returns the failure for a request that got no reply. It leaves out the URL,
// which may hold a key.
func unreachable(err error) *Error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return &Error{Kind: Down, Detail: err.Error()}
}

// readError reads an error's body, which may be an object, a string, flat fields, a list,
// or plain text.
func readError(body []byte) *Error {
	failure := new(Error)
	var value any
	if json.Unmarshal(body, &value) == nil {
		failure.gather(value)
	}
	if failure.Detail == "" && failure.labels == "" {
		failure.Detail = excerpt(body)
	}
	failure.Detail = cmp.Or(excerpt([]byte(failure.Detail)), strings.TrimSpace(failure.labels))
	return failure
}

// gather adds the words, labels and status that it finds in a decoded body.
func (e *Error) gather(value any) {
	switch value := value.(type) {
	case string:
		if !strings.Contains(e.Detail, value) {
			e.Detail = strings.TrimPrefix(e.Detail+": "+value, ": ")
		}
	case []any:
		if len(value) > 0 {
			e.gather(value[0])
		}
	case object:
		for _, name := range []string{"code", "status", "status_code", "type", "param"} {
			label := fmt.Sprint(value[name])
			if status, err := strconv.Atoi(label); err == nil && status >= 400 && status < 600 {
				e.status = status
			} else if value[name] != nil {
				e.labels += fmt.Sprintf(" %s=%.60s", name, label)
			}
		}
		// A router puts its provider's own error in metadata.raw.
		for _, name := range []string{"error", "errors", "message", "msg", "detail", "metadata", "raw"} {
			if text, ok := value[name].(string); ok {
				e.gather(excerpt([]byte(text)))
			} else if len(e.Detail)+len(e.labels) < longestExcerpt {
				e.gather(value[name])
			}
		}
	}
}

const longestExcerpt = 2000

func excerpt(body []byte) string {
	return strings.Join(strings.Fields(string(body[:min(len(body), longestExcerpt)])), " ")
}

// longestRetryAfter leaves room to add a backoff without overflow.
const longestRetryAfter = 1e9 * time.Second

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestRetryAfter.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(max(0, time.Until(at)), longestRetryAfter)
	}
	return 0
}
