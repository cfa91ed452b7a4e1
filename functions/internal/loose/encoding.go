package loose

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/parlor/parlor/engine"
)

// toUTF8 decodes a body by its byte-order mark, as Windows tools write one. A body with
// none must be UTF-8, or the error is bad_json.
func toUTF8(body []byte) ([]byte, error) {
	ok := true
	switch {
	case bytes.HasPrefix(body, []byte{0xFF, 0xFE}):
		body, ok = fromUTF16(body, binary.LittleEndian)
	case bytes.HasPrefix(body, []byte{0xFE, 0xFF}):
		body, ok = fromUTF16(body, binary.BigEndian)
	}
	if !ok || !utf8.Valid(body) {
		return nil, engine.Errorf(engine.BadJSON, "The body is not valid UTF-8. Save or send it as UTF-8.")
	}
	return bytes.TrimPrefix(body, []byte("\uFEFF")), nil
}

func fromUTF16(body []byte, order binary.ByteOrder) ([]byte, bool) {
	units := make([]uint16, len(body)/2)
	for i := range units {
		units[i] = order.Uint16(body[2*i:])
	}
	runes := utf16.Decode(units)
	return []byte(string(runes)), len(body)%2 == 0 && slices.Equal(utf16.Encode(runes), units)
}
