package gametest

import (
	"encoding/json"
	"fmt"

	"github.com/parlor/parlor/engine"
)

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// firstDifference returns nil if two texts are equal, and otherwise an error that shows
// where they first differ.
func firstDifference(what, a, b string) error {
	if a == b {
		return nil
	}
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	around := func(text string) string { return text[max(0, at-120):min(len(text), at+120)] }
	return fmt.Errorf("%s:\n…%s…\nagainst\n…%s…", what, around(a), around(b))
}

func viewerName(viewer int) string {
	if viewer == engine.Spectator {
		return "a spectator"
	}
	return fmt.Sprint("seat ", viewer)
}
