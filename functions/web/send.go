package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

const (
	htmlType = "text/html; charset=utf-8"
	textType = "text/plain; charset=utf-8"

	// A body that fits in one packet gains nothing by being smaller.
	leastToCompress = 1400
)

// send writes a reply, and compresses it, since API Gateway does not. It never compresses for
// a bearer: the size would then tell how closely others' chat matches the seat's secrets.
func send(w http.ResponseWriter, r *http.Request, status int, contentType, cache string, body []byte) {
	header := w.Header()
	if len(body) >= leastToCompress && acceptsGzip(r) && r.Header.Get("Authorization") == "" {
		body = compress(body)
		header.Set("Content-Encoding", "gzip")
	}
	if savedOf(r) != nil { // The next `parlor view` at this address may be of other files.
		cache = ""
	}
	header.Add("Vary", "Accept-Encoding")
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", cmp.Or(cache, "no-store"))
	w.WriteHeader(status)
	_, _ = w.Write(body) // The caller has gone, and can ask again.
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		coding, quality, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			return !weighted || strings.Trim(quality, "0.") != ""
		}
	}
	return false
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(body []byte) []byte {
	var out bytes.Buffer
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(&out)
	_, _ = writer.Write(body) // A bytes.Buffer cannot fail.
	_ = writer.Close()
	return out.Bytes()
}
