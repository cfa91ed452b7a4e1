package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/bounded"
	"github.com/parlor/parlor/localdev/internal/records"
)

// load decodes a stored file, and reports false if it is not there. It returns
// engine.ErrNewerFormat for a newer release's file, even one that does not decode.
func load[T any](path string, into *T) (found bool, err error) {
	data, err := readBounded(*into, path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	var file stored[T]
	switch err := json.Unmarshal(data, &file); {
	case file.Version > formatOf(*into):
		return false, fmt.Errorf("%w: %s has format %d, and this one reads up to %d", engine.ErrNewerFormat, path, file.Version, formatOf(*into))
	case err != nil || file.Version < 1:
		return false, damaged(path)
	}
	*into = file.Data
	return true, nil
}

// readBounded reads a file, and refuses one that is larger than such contents can need.
func readBounded(contents any, path string) ([]byte, error) {
	if _, holdsARecord := contents.(played); holdsARecord { // It checks its own parts as it decodes.
		return bounded.ReadText(path, records.MaxBytes)
	}
	// Settings hold a whole players file, in which any character may have been escaped.
	data, err := bounded.ReadText(path, 8*bounded.SmallFile)
	if err == nil && bounded.CheckJSON(data) != nil {
		return nil, damaged(path)
	}
	return data, err
}

// UnmarshalJSON reads the record as any other is read, within the same limits.
func (p *played) UnmarshalJSON(data []byte) error {
	var parts struct{ Outcome, Record json.RawMessage }
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	if err := bounded.CheckJSON(parts.Outcome); err != nil {
		return err
	}
	for record, err := range records.Read(bytes.NewReader(parts.Record)) {
		if p.Record = record; err != nil {
			return err
		}
	}
	return json.Unmarshal(parts.Outcome, &p.Outcome)
}

func damaged(path string) error {
	return fmt.Errorf("%s is damaged, or is not a file of a match or an exam", path)
}

// ReadSeed reads a master seed from a match's private/seed.json, or from a file that holds nothing else.
func ReadSeed(path string) (string, error) {
	data, err := bounded.ReadText(path, bounded.SmallFile)
	if err != nil {
		return "", fmt.Errorf("cannot read the seed: %w", err)
	}
	seed := strings.TrimSpace(string(data))
	if strings.HasPrefix(seed, "{") {
		if _, err := load(path, &seed); err != nil {
			return "", err
		}
	}
	if seed == "" {
		return "", fmt.Errorf("%s has no seed in it", path)
	}
	return seed, nil
}

// loadDeal reads a finished deal, and returns an error if it cannot be one of this match's.
func (c *Config) loadDeal(path string) (games []outcome, _ error) {
	if _, err := load(path, &games); err != nil {
		return nil, err
	}
	if len(games) != len(c.Players) || slices.ContainsFunc(games, c.isMisshapen) || (c.Exam && !c.areGraded(games)) {
		return nil, damaged(path)
	}
	return games, nil
}
