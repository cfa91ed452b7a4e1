package arena

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/parlor/parlor/engine"
)

// newID returns 130 random bits, since only its id keeps an unlisted session private.
func newID() string { return strings.ToLower(rand.Text()) }

// validID reports whether a session could have this id, so that the store is never asked for any other.
func validID(id string) bool {
	return id != "" && len(id) <= 64 && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

func newSeed() string { return hex.EncodeToString(random256()) }

// newSecret returns a random secret. Its prefix makes a leaked one easy to search for.
func newSecret(prefix string) string {
	return prefix + base64.RawURLEncoding.EncodeToString(random256())
}

// chosenOr returns the secret that a client chose, or else a new one.
func chosenOr(prefix, field string, chosen *string) (string, error) {
	if chosen == nil {
		return newSecret(prefix), nil
	}
	// It must come back unchanged in an Authorization header.
	if len(*chosen) < 32 || len(*chosen) > 512 || strings.ContainsFunc(*chosen, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", engine.Errorf(engine.Invalid, "%q must be 32 to 512 ASCII characters with no spaces. Leave it out to be given one.", field)
	}
	return *chosen, nil
}

func random256() []byte {
	bytes := make([]byte, 32)
	_, _ = rand.Read(bytes) // It never returns an error.
	return bytes
}

// hash is what is stored in a secret's place. Half of SHA-256 is ample, and
// snapshots are billed by size.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}
