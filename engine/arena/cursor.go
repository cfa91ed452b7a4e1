package arena

import (
	"encoding/base64"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

func cursorAt(listing Listing) string {
	return base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(listing.CreatedAt.UnixMilli(), 10) + "." + listing.ID))
}

func parseCursor(cursor string) (Position, error) {
	if cursor == "" {
		return Position{}, nil
	}
	text, decodeErr := base64.RawURLEncoding.DecodeString(cursor)
	digits, id, _ := strings.Cut(string(text), ".")
	millis, parseErr := strconv.ParseUint(digits, 10, 43)
	if decodeErr != nil || parseErr != nil || !validID(id) {
		return Position{}, engine.Errorf(engine.Invalid, `"cursor" must be the next_cursor of an earlier page, not %s.`, engine.Quote(cursor))
	}
	return Position{CreatedAt: time.UnixMilli(int64(millis)).UTC(), ID: id}, nil
}
