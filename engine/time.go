package engine

import "time"

// Time is written as RFC 3339, in UTC and with milliseconds.
type Time struct{ time.Time }

const timeLayout = "2006-01-02T15:04:05.000Z"

// MarshalJSON always writes three decimals, so that times sort as text.
func (t Time) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, len(timeLayout)+2), '"')
	return append(t.UTC().AppendFormat(out, timeLayout), '"'), nil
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
