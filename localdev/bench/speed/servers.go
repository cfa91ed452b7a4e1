package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

func parlor(dir, store string, drive driver) func(load) (result, error) {
	return func(l load) (result, error) {
		data, err := os.MkdirTemp(dir, "data-")
		if err != nil {
			return result{}, err
		}
		defer os.RemoveAll(data)
		spec := store
		if store == "sqlite" {
			spec += ":" + filepath.Join(data, "parlor.db")
		}
		return serve(filepath.Join(dir, "parlor"), []string{"serve", "--store", spec}, drive, l)
	}
}

func echo(dir string) func(load) (result, error) {
	return func(l load) (result, error) { return serve(filepath.Join(dir, "echo"), nil, echoTables, l) }
}

// serve measures a fresh server process.
func serve(path string, args []string, drive driver, l load) (result, error) {
	addr, err := standin.FreeAddress()
	if err != nil {
		return result{}, err
	}
	cmd := standin.Command(path, append(args, "--addr", addr)...)
	cmd.Env = append(cmd.Environ(), "PARLOR_ACCESS=open")
	if err := cmd.Start(); err != nil {
		return result{}, err
	}
	defer func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}()
	for giveUp := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		conn, err := net.Dial("tcp", addr)
		if err == nil {
			_ = conn.Close()
			return measure(addr, cmd.Process.Pid, drive, l)
		}
		if time.Now().After(giveUp) {
			return result{}, fmt.Errorf("the server did not start: %w", err)
		}
	}
}

// peer runs boardgame.io under its own driver, from a copy outside the tree.
func peer(dir, mode string) func(load) (result, error) {
	home := filepath.Join(dir, "peer")
	return func(l load) (r result, _ error) {
		if err := installPeer(home); err != nil {
			return r, err
		}
		addr, err := standin.FreeAddress()
		if err != nil {
			return r, err
		}
		_, port, _ := net.SplitHostPort(addr)
		cmd := standin.Command("node", "bench.js", mode, fmt.Sprint(l.duration.Seconds()), strconv.Itoa(l.tables))
		cmd.Dir, cmd.Env, cmd.Stderr = home, append(os.Environ(), "PORT="+port), os.Stderr
		output, err := cmd.Output()
		if err == nil {
			err = json.Unmarshal(output, &r)
		}
		return r, err
	}
}

func installPeer(home string) error {
	if _, err := os.Stat(home); err == nil {
		return nil
	}
	if err := os.CopyFS(home, os.DirFS("localdev/bench/peer")); err != nil {
		return err
	}
	cmd := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	cmd.Dir = home
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("install boardgame.io: %w\n%s", err, output)
	}
	return nil
}
