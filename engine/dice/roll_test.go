package dice_test

import (
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine/dice"
)

// The digests come from: printf %s LABEL | openssl dgst -sha256 -hmac parlor
func TestRollsAgreeWithOpenSSL(t *testing.T) {
	for _, c := range []struct {
		label        string
		digest       uint64
		sides, value int
	}{
		{"h1/s1/d1", 0xf9e95751123afeff, 6, 6},
		{"h3/s2/reroll", 0xe1bbf69aef98a987, 6, 2},
		{"open/r1/s2", 0x63a4f0268d318d1c, 12, 1},
	} {
		if got := dice.Draw("parlor", c.label); got != c.digest {
			t.Errorf("%s draws %x, want %x", c.label, got, c.digest)
		}
		if got := dice.Roll("parlor", c.label, c.sides); got != c.value {
			t.Errorf("%s rolls %d, want %d", c.label, got, c.value)
		}
	}
}

func TestCommitmentIsTheSeedsSHA256(t *testing.T) {
	const want = "ed990ff6103f3b53e64285ea4a6e8b4dabdf4824671620aae49902c04d890d98"
	if got := dice.Commitment("parlor"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryFaceComesUpAboutEqually(t *testing.T) {
	for _, sides := range []int{6, 12} {
		counts := map[int]int{}
		for i := range 1000 * sides {
			counts[dice.Roll("fair", strconv.Itoa(i), sides)]++
		}
		for face := 1; face <= sides; face++ {
			if counts[face] < 880 || counts[face] > 1120 {
				t.Errorf("d%d: %d came up %d times, want about 1,000", sides, face, counts[face])
			}
		}
		if len(counts) != sides {
			t.Errorf("d%d has the faces %v", sides, counts)
		}
	}
}
