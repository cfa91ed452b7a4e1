package dynamodb

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"sync"
)

// A compressor takes most of a megabyte, so it is made on first use and kept.
var (
	compressors = sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, flate.DefaultCompression) // Only a bad level is an error.
		return w
	}}
	decompressors = sync.Pool{New: func() any { return flate.NewReader(nil) }}
)

// deflate compresses parts, each after its length. They share one stream
// because a snapshot repeats much of its newest steps.
func deflate(parts [][]byte) []byte {
	var packed bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	for _, part := range parts { // Writing to a buffer cannot fail.
		_, _ = w.Write(binary.BigEndian.AppendUint32(nil, uint32(len(part))))
		_, _ = w.Write(part)
	}
	_ = w.Close()
	return packed.Bytes()
}

// inflate undoes deflate. It returns nil for damaged data.
func inflate(packed []byte) (parts [][]byte) {
	r := decompressors.Get().(io.Reader)
	defer decompressors.Put(r)
	if r.(flate.Resetter).Reset(bytes.NewReader(packed), nil) != nil {
		return nil
	}
	data, err := io.ReadAll(r)
	for err == nil && len(data) >= 4 {
		end := 4 + int64(binary.BigEndian.Uint32(data))
		if end > int64(len(data)) {
			break
		}
		parts, data = append(parts, data[4:end:end]), data[end:]
	}
	if err != nil || len(data) > 0 {
		return nil
	}
	return parts
}
