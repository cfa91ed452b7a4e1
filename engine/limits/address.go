package limits

import (
	"context"
	"net/netip"
)

type addressKey struct{}

// WithAddress says where a request came from.
func WithAddress(ctx context.Context, address netip.Addr) context.Context {
	return context.WithValue(ctx, addressKey{}, address)
}

// AddressIn returns what WithAddress gave. Requests that were given none count as one caller's.
func AddressIn(ctx context.Context) netip.Addr {
	address, _ := ctx.Value(addressKey{}).(netip.Addr)
	return address
}

// Network returns the addresses that count as one with this one. Any home has a whole IPv6 /64.
func Network(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64)) // The length is in range.
	return network
}
