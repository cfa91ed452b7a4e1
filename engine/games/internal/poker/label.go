package poker

import (
	"strconv"
	"strings"
)

// Label names a seat's roll in a numbered hand or round, as in "h3/s2/d1".
func Label(prefix string, number, seat int, roll string) string {
	return prefix + strconv.Itoa(number) + "/s" + strconv.Itoa(seat) + roll
}

// ParseLabel undoes Label, and returns its last part. It reports false if the prefix
// differs, or the number or the seat is out of range.
func ParseLabel(label, prefix string, maxNumber, seats int) (roll string, ok bool) {
	rest, ok := CutNumber(label, prefix, maxNumber)
	if !ok {
		return "", false
	}
	return CutNumber(rest, "/s", seats)
}

// CutNumber removes a prefix and the number after it, which must be from 1 to most.
// It accepts only the plain spelling, since any other would fix a roll that is never made.
func CutNumber(text, prefix string, most int) (rest string, ok bool) {
	text, ok = strings.CutPrefix(text, prefix)
	digits, _, _ := strings.Cut(text, "/")
	n, err := strconv.Atoi(digits)
	return text[len(digits):], ok && err == nil && n >= 1 && n <= most && strconv.Itoa(n) == digits
}
