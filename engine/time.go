package engine

import "time"

// Time is written as RFC 3339, in UTC and with milliseconds.
type Time struct{ time.Time }

// MarshalJSON always writes three decimals, so that times sort as text.
func (t Time) MarshalJSON() ([]byte, error) {
	// Only the standard layouts are formatted quickly, so the decimals go in by hand.
	out := t.UTC().AppendFormat(append(make([]byte, 0, 32), '"'), time.RFC3339)
	ms := t.Nanosecond() / int(time.Millisecond)
	return append(out[:len(out)-1], '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10), 'Z', '"'), nil
}

// millis is a stored time: milliseconds since 1970, with 0 for none.
type millis int64

func millisOf(t time.Time) millis { return millis(t.UnixMilli()) }

func (m millis) time() time.Time { return time.UnixMilli(int64(m)).UTC() }

func (m millis) plusSeconds(seconds int) millis { return m + millis(seconds)*1000 }

func (m millis) orNil() *Time {
	if m == 0 {
		return nil
	}
	return &Time{m.time()}
}
