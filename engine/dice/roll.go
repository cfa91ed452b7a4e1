// Package dice rolls labelled dice that anyone can check, and ranks hands of three.
package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Roll returns a value from 1 to sides that depends on the seed and the label
// alone, so that no player's choice can shift another's dice.
func Roll(seed, label string, sides int) int {
	return 1 + int(Draw(seed, label)%uint64(sides))
}

// Draw returns the first 8 bytes of HMAC-SHA256(seed, label), read big-endian.
func Draw(seed, label string) uint64 {
	mac := hmac.New(sha256.New, []byte(seed))
	mac.Write([]byte(label))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

// Commitment returns the hex SHA-256 of a seed. Published before the first
// move, it shows that the seed was not changed afterwards.
func Commitment(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(sum[:])
}
