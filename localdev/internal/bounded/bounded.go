// Package bounded refuses a file that would take far more memory than an honest one.
package bounded

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SmallFile is ample for settings, players, keys and seeds.
const SmallFile = 4 << 20

// ReadText reads a file of up to limit bytes as UTF-8, without the byte order
// mark or the UTF-16 that Windows writes.
func ReadText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // A pipe or a device may never end.
		limit = min(limit, SmallFile)
	}
	var data []byte
	if info.Size() <= limit {
		data, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit+1))
	}
	if max(info.Size(), int64(len(data))) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, limit>>20)
	}
	return data, err
}

const (
	maxValues = 100_000
	maxDepth  = 64
)

// CheckJSON returns an error if JSON has too many values, or is nested too deep. Call it
// before decoding, where the three bytes "{}," can become a struct of hundreds. It does
// not check that the JSON is valid.
func CheckJSON(data []byte) error {
	values, depth, inString := 0, 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == ',':
			values++
		case c == '{' || c == '[':
			values++
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if values > maxValues {
			return fmt.Errorf("it holds over %d values", maxValues)
		}
		if depth > maxDepth {
			return fmt.Errorf("it is nested over %d deep", maxDepth)
		}
	}
	return nil
}
