package lambdastack

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

// maxPayload is Lambda's limit on an event, and on a reply.
const maxPayload = 6 << 20

// sandbox is one execution environment: an emulator, and the bootstrap that it
// starts at the first invocation. It takes one invocation at a time.
type sandbox struct {
	address string
	cmd     *exec.Cmd
	exited  chan struct{}
	client  http.Client
}

// startSandbox starts an emulator. It tries more than once, since a system under strain
// may drop a port's reservation.
func startSandbox(emulator, bootstrap string, env []string, log func(line string)) (box *sandbox, err error) {
	for range 3 {
		if box, err = launch(emulator, bootstrap, env, log); err == nil {
			return box, nil
		}
	}
	return nil, fmt.Errorf("start Lambda's emulator: %w", err)
}

// reserveAddress returns a loopback address that the system will give to nobody
// else for a minute, though the emulator may listen on it. A port that was merely
// free can be given out twice. The emulator then looks ready, and dies.
func reserveAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	caller, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return "", err
	}
	defer caller.Close()
	callee, err := listener.Accept()
	if err != nil {
		return "", err
	}
	// The end that closes first holds its port, in TIME_WAIT.
	return listener.Addr().String(), callee.Close()
}

func launch(emulator, bootstrap string, env []string, log func(line string)) (*sandbox, error) {
	address, err := reserveAddress()
	runtimeAPI, runtimeErr := reserveAddress()
	if err := errors.Join(err, runtimeErr); err != nil {
		return nil, err
	}
	cmd := standin.Command(emulator, "--log-level", "error",
		"--runtime-interface-emulator-address", address, "--runtime-api-address", runtimeAPI, bootstrap)
	cmd.Env, cmd.Dir = env, filepath.Dir(bootstrap)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	box := &sandbox{address: address, cmd: cmd, exited: make(chan struct{}), client: http.Client{Transport: &http.Transport{}}}
	go func() {
		defer close(box.exited)
		// The bootstrap's output comes this way too, so this ends after both processes.
		for lines := bufio.NewReader(output); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				_ = cmd.Wait()
				return
			}
			log(strings.TrimSpace(line))
		}
	}()
	if err := errors.Join(box.awaitPort(runtimeAPI), box.awaitPort(address)); err != nil {
		box.kill()
		return nil, err
	}
	return box, nil
}

func (s *sandbox) awaitPort(address string) error {
	for giveUp := time.After(30 * time.Second); ; {
		conn, err := net.DialTimeout("tcp", address, time.Second)
		if err == nil {
			return conn.Close()
		}
		select {
		case <-s.exited:
			return errors.New("it ended at once")
		case <-giveUp:
			return err
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// handlerError is an error that the handler returned. Its sandbox is still good.
type handlerError struct {
	Type    string `json:"errorType"`
	Message string `json:"errorMessage"`
}

func (e handlerError) Error() string { return e.Type + ": " + e.Message }

// invoke sends one event, and returns the reply. The error is a handlerError if the
// sandbox can be used again. The emulator enforces the function's timeout.
func (s *sandbox) invoke(event []byte) ([]byte, error) {
	res, err := s.client.Post("http://"+s.address+"/2015-03-31/functions/function/invocations", "application/json", bytes.NewReader(event))
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	reply, err := io.ReadAll(res.Body)
	var failure handlerError
	switch {
	case err != nil:
		return nil, err
	case res.StatusCode != http.StatusOK || bytes.HasPrefix(reply, []byte("Task timed out")):
		return nil, fmt.Errorf("the runtime failed: %.500s", reply)
	case len(reply) > maxPayload:
		return nil, handlerError{"Function.ResponseSizeTooLarge", "the reply is over 6 MB"}
	case json.Unmarshal(reply, &failure) == nil && failure.Type != "":
		return nil, failure
	}
	return reply, nil
}

// children finds the bootstrap, on Linux. Elsewhere it finds nothing, and the
// bootstrap ends by itself once it sees that its emulator has gone.
func (s *sandbox) children() (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", s.cmd.Process.Pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(field); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// peakMemory returns the most bytes that the bootstrap has had resident, or 0 if unknown.
func (s *sandbox) peakMemory() (size int) {
	for _, pid := range s.children() {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		_, _ = fmt.Sscan(rest, &size)
	}
	return size << 10
}

// kill gives neither process a chance to finish anything, and waits for both.
func (s *sandbox) kill() {
	select {
	case <-s.exited:
		return
	default:
	}
	for _, pid := range s.children() {
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
			_ = process.Release()
		}
	}
	_ = s.cmd.Process.Kill()
	<-s.exited
	s.client.CloseIdleConnections()
}
