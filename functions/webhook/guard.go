package webhook

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"

	"github.com/parlor/parlor/engine"
)

// Mode says where events may be sent.
type Mode int

// The modes. Public, the zero value, allows only HTTPS at public addresses.
const (
	Public Mode = iota
	Any
	Off
)

// ParseMode reads the value of PARLOR_WEBHOOKS.
func ParseMode(text string) (Mode, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "", "public":
		return Public, nil
	case "any":
		return Any, nil
	case "off":
		return Off, nil
	}
	return Off, fmt.Errorf("PARLOR_WEBHOOKS must be public, any or off, not %q", text)
}

const maxURLBytes = 2000

// checkURL checks all but the IP address, which is known only when dialling. Its
// errors do not repeat the URL, which may hold a secret.
func (m Mode) checkURL(text string) error {
	target, err := url.Parse(text)
	switch {
	case m == Off:
		return errors.New("this server's operator has turned webhooks off")
	case len(text) > maxURLBytes:
		return fmt.Errorf("it is longer than %d bytes", maxURLBytes)
	case err != nil || (target.Scheme != "https" && target.Scheme != "http") || target.Hostname() == "" || !isPort(target.Port()):
		return errors.New("it must be a whole URL, such as https://example.com/parlor")
	case strings.Contains(text, " "):
		return errors.New("it has a space in it, which a URL writes as %20")
	case target.User != nil:
		return errors.New("it must not hold a user name or password")
	case m == Public && target.Scheme != "https":
		return errors.New("it must begin with https://" + anyHint)
	}
	return nil
}

const anyHint = " (on your own computer, start the server with PARLOR_WEBHOOKS=any)"

func isPort(text string) bool {
	number, err := strconv.ParseUint(text, 10, 16)
	return text == "" || (err == nil && number > 0)
}

// guard returns the check of each address that a name resolves to. It is
// made just before connecting, so a name cannot change its answer in between.
func (m Mode) guard() func(network, address string, _ syscall.RawConn) error {
	if m == Any {
		return nil
	}
	return ssrf.New(ssrf.WithAnyPort()).Safe
}

func refuseURL(cause error) error {
	return engine.Errorf(engine.Invalid, `This "url" cannot be a webhook: %s.`, cause)
}
