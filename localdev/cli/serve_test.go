package cli

import (
	"strings"
	"testing"
)

func TestLimitsAreOnWhenOthersCanReachTheServer(t *testing.T) {
	for _, c := range []struct {
		flags serveFlags
		env   string
		isOn  bool
	}{
		{serveFlags{addr: "127.0.0.1:8080"}, "", false},
		{serveFlags{addr: "[::1]:8080"}, "", false},
		{serveFlags{addr: "localhost:8080"}, "", false},
		{serveFlags{addr: ":8080"}, "", true},
		{serveFlags{addr: "0.0.0.0:8080"}, "", true},
		{serveFlags{addr: "127.0.0.1:8080", proxies: []string{"127.0.0.1"}}, "", true},
		{serveFlags{addr: "127.0.0.1:8080"}, "waits=5", true},
		{serveFlags{addr: ":8080"}, "off", false},
	} {
		t.Setenv("PARLOR_LIMITS", c.env)
		if config, err := c.flags.config(); err != nil || config.Limits.IsOn() != c.isOn {
			t.Errorf("%+v gave %t, %v", c, config.Limits.IsOn(), err)
		}
	}
}

func TestServeNamesABadOriginProxyOrLimit(t *testing.T) {
	t.Setenv("PARLOR_LIMITS", "waits=many")
	for _, origin := range []string{"example.com", "https://example.com/play", "https://*.example.com", "https://a.example,b.example", ""} {
		_, err := run(t, "serve", "--addr", "127.0.0.1:0", "--store", "memory", "--cors", origin, "--trusted-proxy", "10.0.0.0/33")
		for _, words := range []string{"--cors must be", "--trusted-proxy must be", `waits must be off or a whole number from 1, not "many"`} {
			if err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("--cors %q gave %v, want %q", origin, err, words)
			}
		}
	}
}
