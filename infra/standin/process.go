package standin

import (
	"net"
	"os/exec"
)

// Command returns a command that, on Linux, is killed if this process dies first.
func Command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.SysProcAttr = tiedToParent()
	return cmd
}

// FreeAddress returns a loopback address on which nothing was listening just now.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
