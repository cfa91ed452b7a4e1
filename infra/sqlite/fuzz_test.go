package sqlite

import (
	"bytes"
	"slices"
	"testing"
)

func FuzzPackedStepsComeBackWholeOrNotAtAll(f *testing.F) {
	f.Add(pack([][]byte{[]byte("one"), {}, bytes.Repeat([]byte("x,"), 100)}))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		found, ok := unpack(data)
		if !ok && found != nil || len(pack(found)) > len(data) {
			t.Fatalf("%q gives %q, %t", data, found, ok)
		}
		steps := bytes.Split(data, []byte(","))
		packed := pack(steps)
		if got, ok := unpack(packed); !ok || !slices.EqualFunc(got, steps, bytes.Equal) {
			t.Fatalf("%q comes back as %q", steps, got)
		}
		if got, _ := unpack(packed[:len(packed)-1]); len(got) >= len(steps) {
			t.Fatalf("cut short, %q comes back as %q", steps, got)
		}
	})
}
