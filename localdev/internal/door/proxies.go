package door

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine/limits"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads the values of --trusted-proxy. An address stands for itself alone.
func ParseProxies(texts []string) (proxies Proxies, _ error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy must be one network or address, such as 10.0.0.0/8 or 127.0.0.1, not %q", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

func (p Proxies) has(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Identify puts each request's address in its context.
func (p Proxies) Identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(limits.WithAddress(r.Context(), p.callerOf(r))))
	})
}

// callerOf returns the last address in X-Forwarded-For that is not a trusted proxy's.
// The addresses before that one were written by the caller, and may be false.
func (p Proxies) callerOf(r *http.Request) netip.Addr {
	caller := addressOf(r.RemoteAddr)
	if !p.has(caller) {
		return caller
	}
	for _, text := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		hop := addressOf(strings.TrimSpace(text))
		if !hop.IsValid() {
			break
		}
		if caller = hop; !p.has(caller) {
			break
		}
	}
	return caller
}

// addressOf takes an address with or without its port, and gives the zero Addr for anything else.
func addressOf(text string) netip.Addr {
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
