package main

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func TestAccessIsOpenUnlessTheEnvironmentSaysOtherwise(t *testing.T) {
	for _, c := range []struct{ key, access, want string }{
		{"", "", "open"}, {operatorKey, "", "invite"}, {operatorKey, "open", "open"},
	} {
		env := map[string]string{"PARLOR_OPERATOR_KEY": c.key, "PARLOR_ACCESS": c.access}
		template := must(lambdastack.Load(parameters(func(name string) string { return env[name] }, nil)))(t)
		if got := template.Function("CreateSessionFunction").Env; got["PARLOR_ACCESS"] != c.want || got["PARLOR_OPERATOR_KEY"] != c.key {
			t.Errorf("with %v the function gets %v, want access %s", env, got, c.want)
		}
	}
}

func TestParametersThatADeploymentWouldRefuseAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"Size", "red", `no parameter "Size"`},
		{"MaxWaitSeconds", "soon", "MaxWaitSeconds must be a whole number"},
		{"MaxWaitSeconds", "99", "MaxWaitSeconds must be at most"},
		{"ReadConcurrency", "-1", "ReadConcurrency must be at least"},
		{"Access", "all", "Access must be one of"},
		{"Access", "invite", "OperatorKey must be set"},
		{"OperatorKey", "short", "OperatorKey must be"},
	} {
		_, err := lambdastack.Load(parameters(func(string) string { return "" }, map[string]string{c.name: c.value}))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%s gave %v, want %q", c.name, c.value, err, c.want)
		}
	}
}

// childrenOf returns the /proc folders of all the processes below one.
func childrenOf(process string) (found []string) {
	lists, _ := filepath.Glob(process + "/task/*/children")
	for _, list := range lists {
		pids, _ := os.ReadFile(list)
		for pid := range strings.FieldsSeq(string(pids)) {
			found = append(append(found, "/proc/"+pid), childrenOf("/proc/"+pid)...)
		}
	}
	return found
}

func TestTheCommandServesAndLeavesNoProcessBehind(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("this finds processes in /proc")
	}
	binary := filepath.Join(t.TempDir(), "stack")
	must(standin.Command("go", "build", "-ldflags=-s -w", "-o", binary, ".").Output())(t)
	stack := standin.Command(binary, "--addr", "127.0.0.1:0")
	stack.Env = append(stack.Environ(), "PARLOR_OPERATOR_KEY=", "PARLOR_ACCESS=")
	log := bufio.NewScanner(must(stack.StderrPipe())(t))
	if err := stack.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stack.Process.Kill() }()
	var url []string
	for url == nil && log.Scan() {
		t.Log(log.Text())
		url = regexp.MustCompile(`url=(\S+)`).FindStringSubmatch(log.Text())
	}
	if url == nil {
		t.Fatal("it ended before it logged its url")
	}
	send("POST", url[1]+"/api/sessions", "", duel).want(t, 201)

	children := childrenOf("/proc/" + strconv.Itoa(stack.Process.Pid))
	if len(children) < 3 {
		t.Errorf("it runs %v, want at least dynalite, an emulator and a bootstrap", children)
	}
	if err := errors.Join(stack.Process.Signal(syscall.SIGINT), stack.Wait()); err != nil {
		t.Fatal(err)
	}
	for _, child := range children {
		// A process that has ended has no command line, even before it is reaped.
		if command, _ := os.ReadFile(child + "/cmdline"); len(command) > 0 {
			t.Errorf("%s is still running", bytes.ReplaceAll(command, []byte{0}, []byte(" ")))
		}
	}
}
