package blackbox

import "testing"

func TestANameOrATitleThatIsDrawnBlankIsRefused(t *testing.T) {
	t.Parallel()
	open := duel(t, `{"seats":[{"name":"Ada"},{"open":true}]}`)
	for _, blank := range []string{"\u2800", "\u2800 \u2800", "\u3164", "\uffa0\u200b", "\ufffc", "\U0001d159", "\U00013441", "\u2800\u0301", "\u034f"} {
		post(t, "/api/sessions", "", duelBody(t, encode(object{"seats": []object{{"name": blank}, {"name": "Ben"}}}))).wantProblem(422, "invalid", "name", "no visible character")
		post(t, "/api/sessions", "", duelBody(t, encode(object{"title": blank}))).wantProblem(422, "invalid", "title", "no visible character")
		post(t, open.path+"/join", "", encode(object{"name": blank})).wantProblem(422, "invalid", "no visible character")
	}
	for _, title := range []string{"a\nb", "a\x1b[2J", "a\u202eb", "a\u0085b", "a\u2028b"} {
		post(t, "/api/sessions", "", duelBody(t, encode(object{"title": title}))).wantProblem(422, "invalid", "title", "control character")
	}
}

func TestNamesThatAreDrawnAlikeAreOneName(t *testing.T) {
	t.Parallel()
	for first, second := range map[string]string{
		"Ada": "Ada\u2800", "Ben": "B\u2800en", "Cy Di": "Cy\u3164Di", "Zo\u00eb": "Zoe\u0308", "ZOE\u0308": "zo\u00eb",
		"\ud55c": "\u1112\u1161\u11ab", "q\u0323\u0307": "q\u0307\u034f\u0323",
	} {
		post(t, "/api/sessions", "", duelBody(t, encode(object{"seats": []object{{"name": first}, {"name": second}}}))).wantProblem(422, "invalid", "Two seats")
		open := duel(t, encode(object{"seats": []object{{"name": first}, {"open": true}}}))
		post(t, open.path+"/join", "", encode(object{"name": second})).wantProblem(409, "name_taken")
	}
	distinct := []object{{"name": "Zoe"}, {"name": "Zoe\u0308"}, {"name": "Zo e"}, {"name": "\u2801"}, {"name": "\U0001f468\u200d\U0001f373"}}
	duel(t, encode(object{"seats": distinct})).created.has(`{"seats":%s}`, encode(distinct))
}
