package solver

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// wholeChance is what the chances of a roll's choices add up to in a row. They are whole
// numbers, so that the bot chooses alike on every processor.
const wholeChance = 2000

// row is the play at one decision: for each choice after the first, a two-byte chance for
// each roll. The first choice has what is left of wholeChance.
type row string

const rowBytes = (maxChoices - 1) * rollCount * 2

// rowOf turns counts of how often each choice was taken into a row. Its chances are
// multiples of step, which must divide wholeChance.
func rowOf(taken *byChoice, step int) row {
	out := make([]byte, rowBytes)
	for roll := range rollCount {
		total := 0.0
		for choice := range taken {
			total += taken[choice][roll]
		}
		// Rounding the running sum keeps the whole exact, and gives nothing to a choice never taken.
		sum, given := 0.0, 0
		for choice := maxChoices - 1; choice > 0 && total > 0; choice-- {
			sum += taken[choice][roll]
			upTo := step * int(math.Round(sum/total*float64(wholeChance/step)))
			binary.BigEndian.PutUint16(out[offsetOf(choice, roll):], uint16(upTo-given))
			given = upTo
		}
	}
	return row(out)
}

// chances returns how often each choice is taken with a roll, out of wholeChance.
func (r row) chances(roll int) (of [maxChoices]int) {
	of[0] = wholeChance
	for choice := 1; choice < maxChoices; choice++ {
		at := offsetOf(choice, roll)
		of[choice] = int(r[at])<<8 | int(r[at+1])
		of[0] -= of[choice]
	}
	return of
}

func offsetOf(choice, roll int) int { return 2 * ((choice-1)*rollCount + roll) }

// mix fills in how often each choice is taken, and returns the same array.
func (r row) mix(into *byChoice) *byChoice {
	_ = r[rowBytes-1] // One check of the bounds serves the whole loop, which a review spends most time in.
	partsOf := func(choice, roll int) int { at := offsetOf(choice, roll); return int(r[at])<<8 | int(r[at+1]) }
	const share = 1.0 / wholeChance
	for roll := range rollCount {
		a, b, c := partsOf(1, roll), partsOf(2, roll), partsOf(3, roll)
		into[0][roll], into[1][roll], into[2][roll], into[3][roll] = float64(wholeChance-a-b-c)*share, float64(a)*share, float64(b)*share, float64(c)*share
	}
	return into
}

// strategy has a row for each decision, by name. Its file is gzip, and holds for
// each in turn the length of the name in a byte, the name, and the row.
type strategy map[string]row

func (s strategy) encode() []byte {
	var plain []byte
	for _, name := range slices.Sorted(maps.Keys(s)) {
		plain = append(append(append(plain, byte(len(name))), name...), s[name]...)
	}
	// The level is valid, and a buffer takes every write.
	var file bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	_, _ = zipper.Write(plain)
	_ = zipper.Close()
	return file.Bytes()
}

// decode panics at a damaged file, since the files are part of the program.
func decode(file string) strategy {
	var plain strings.Builder
	unzipper, err := gzip.NewReader(strings.NewReader(file))
	if err == nil {
		plain.Grow(int(binary.LittleEndian.Uint32([]byte(file[len(file)-4:])))) // A gzip file ends with its plain size.
		_, err = io.Copy(&plain, unzipper)
	}
	if err != nil {
		panic("the solver's strategy is damaged: " + err.Error())
	}
	s := make(strategy, plain.Len()/rowBytes)
	for rest := plain.String(); rest != ""; {
		end := 1 + int(rest[0])
		s[rest[1:end]], rest = row(rest[end:end+rowBytes]), rest[end+rowBytes:]
	}
	return s
}
