package loose

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/parlor/parlor/engine"
)

// takeAll reads a field of every kind.
func takeAll(body []byte) (string, error) {
	o, err := Parse(body)
	if err != nil {
		return "", err
	}
	taken := []any{o.Word("action"), o.Text("say", "message"), o.Int("die"), o.Bool("fallback"), o.Ints("dice", "{}")}
	for _, seat := range o.Objects("seats", "{}") {
		taken = append(taken, seat.Name("name"))
		seat.RefuseOthers()
	}
	ints, others := o.Rest()
	text, err := json.Marshal(append(taken, ints, others))
	return string(text), errors.Join(err, o.Err())
}

func inUTF16(text string, order binary.AppendByteOrder) (data []byte) {
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func FuzzABodyIsOneJSONObjectOrIsRefused(f *testing.F) {
	for _, body := range []string{
		"", "[]", "{} {}", "{\"a\":1,\"A\":2}", "\xff\xfe{\x00}\x00", "\xfe\xff\xd8\x00", "\uFEFF{}", "{\"say\":\"\\ud800\"}",
		`{"Action":" Bet","die":"2","say":7,"fallback":"TRUE","dice":{"a":1e2},"seats":[{"name":"x"},3,null],"x":1e999}`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		_, err := takeAll(body)
		if err == nil {
			text, _ := toUTF8(body)
			if !json.Valid(text) || !strings.HasPrefix(strings.TrimSpace(string(text)), "{") {
				t.Fatalf("%q is accepted", body)
			}
			return
		}
		refusal, ok := errors.AsType[*engine.Error](err)
		if !ok || refusal.Code != engine.BadJSON && refusal.Code != engine.Invalid || !utf8.ValidString(refusal.Detail) || strings.ContainsAny(refusal.Detail, "\n\x1b") {
			t.Fatalf("the refusal is %#v", err)
		}
	})
}

func FuzzALooseBodyMeansWhatTheCleanOneDoes(f *testing.F) {
	f.Add("Two to stay in. 🎲", int32(-2), true)
	f.Fuzz(func(t *testing.T, say string, die int32, fallback bool) {
		quoted, _ := json.Marshal(say)
		text, _ := json.Marshal([]any{"bet", string([]rune(say)), die, fallback, nil, nil, nil})
		clean := fmt.Sprintf(`{"action":"bet","say":%s,"die":%d,"fallback":%t}`, quoted, die, fallback)
		sloppy := fmt.Sprintf(` {"FALLBACK":"%t", " Die":" %d ", "say":null, "Message":%s, "Action":" BET "} `, fallback, die, quoted)
		for _, body := range [][]byte{
			[]byte(clean), []byte(sloppy), []byte("\uFEFF" + sloppy), inUTF16(sloppy, binary.LittleEndian), inUTF16(clean, binary.BigEndian),
			fmt.Appendf(nil, `{"action":"bet","say":%s,"die":%d.0,"fallback":%t}`, quoted, die, fallback),
		} {
			if got, err := takeAll(body); err != nil || got != string(text) {
				t.Fatalf("%q gives %s, %v; want %s", body, got, err, text)
			}
		}
	})
}
