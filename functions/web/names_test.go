package web

import "testing"

func TestANameKeepsItsLettersButNothingThatHidesOrClosesIt(t *testing.T) {
	for name, want := range map[string]string{
		"José": "José", "राहुल": "राहुल", "สมศักดิ์": "สมศักดิ์", "Zoe\u0308": "Zoe\u0308", "ルーク": "ルーク",
		"José Jr.": `"José Jr."`, "राहुल (2)": `"राहुल (2)"`, "O’Brien": `"O’Brien"`, "Ada 🎲": `"Ada 🎲"`,
		`a" and \`: `"a\" and \\"`, "a” and [b]": `"a\u201d and [b]"`, "aʺ": `"a\u02ba"`, "a＂": `"a\uff02"`,
		"a\u202eb": `"a\u202eb"`, "a\u2066b": `"a\u2066b"`, "a\n\x1b\u0085": `"a\n\x1b\u0085"`,
		"a\u200b": `"a\u200b"`, "a\u3164": `"a\u3164"`, "a\ufe0f": `"a\ufe0f"`, "a\u00a0b": `"a\u00a0b"`,
	} {
		if got := plainName(name); got != want {
			t.Errorf("%+q is shown as %s, want %s", name, got, want)
		}
	}
}
