package limits

import (
	"context"
	"net/netip"
)

type addressKey struct{}

// WithAddress returns a context that carries the address from which a request came.
func WithAddress(ctx context.Context, address netip.Addr) context.Context {
	return context.WithValue(ctx, addressKey{}, address)
}

// AddressIn returns what WithAddress gave. Requests that were given none count as one caller's.
func AddressIn(ctx context.Context) netip.Addr {
	address, _ := ctx.Value(addressKey{}).(netip.Addr)
	return address
}

// Network returns the range of addresses that count as one caller with this one: itself
// for IPv4, and its /64 for IPv6, since any home has a whole /64.
func Network(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64)) // The length is in range.
	return network
}
