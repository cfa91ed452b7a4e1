package cli

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzASessionsURLLeadsToItsOwnHostAndNoFurther(f *testing.F) {
	for _, address := range []string{
		"http://127.0.0.1:8080/sessions/id/play#token", " https://me:secret@[::1]/stage/api/sessions/id?step=2", "http://localhost/sessions/",
		"//localhost/sessions/id", "http://localhost/a%3Fb/sessions/id",
	} {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		server, id, ok := splitSessionURL(address)
		if !ok {
			return
		}
		given, _ := url.Parse(strings.TrimSpace(address))
		asked, err := url.Parse(server + "/api/sessions/" + url.PathEscape(id))
		if err != nil || id == "" || asked.Host != given.Host || asked.User != nil || !strings.HasSuffix(asked.Path, "/api/sessions/"+id) {
			t.Fatalf("%q leads to %v, %v", address, asked, err)
		}
	})
}

func FuzzAKeyFileIsUsableOrRefusedWithoutQuotingAKey(f *testing.F) {
	for _, text := range []string{`{"version":1,"keys":{"server":{"ada":"SECRET"}}}`, `{"version":1,"keys":{"server":null}}`, `{"version":"SECRET"}`, `null`, ""} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "keys.json")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := storeKey(t.Context(), path, "server", "Bo", func() (string, error) { return "new", nil })
		if err != nil {
			if left, _ := os.ReadFile(path); string(left) != string(data) || strings.Contains(err.Error(), "SECRET") {
				t.Fatalf("%v, and the file is now %q", err, left)
			}
		} else if key, err := loadKey(path, "server", "bo"); key != "new" {
			t.Fatalf("the key comes back as %q, %v", key, err)
		}
	})
}
