//go:build linux

package faults

import (
	"bufio"
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/parlor/parlor/infra/standin"
)

// outlast plays until a move is refused, and sends it again once relief has come.
func outlast(t *testing.T, server *service, cause string, afflict, relieve func()) {
	t.Helper()
	once := server.client(0)
	g := newGame(t, once)
	check(t, g.turn(t.Context(), once))
	afflict()
	for {
		seat, move, err := g.next(t.Context(), once) // Reading goes on working.
		if check(t, err); g.over {
			t.Fatal("no move was refused")
		}
		if err := g.act(t.Context(), once, seat, move); err != nil {
			server.wantOutage(err, cause)
			relieve()
			server.wantRecovery()
			check(t, g.act(t.Context(), once, seat, move))
			break
		}
	}
	server.stop(os.Kill)
	server.start()
	wantWhole(t, once, g)
}

// limitFiles stops a server from writing past an offset in any file, and returns the way back.
func (s *service) limitFiles(size int64) (lift func()) {
	var usual unix.Rlimit
	pid := s.cmd.Process.Pid
	check(s.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	check(s.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(size), Max: usual.Max}, nil))
	return func() { check(s.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil)) }
}

func sizeOf(t *testing.T, path string) int64 {
	info, err := os.Stat(path)
	check(t, err)
	return info.Size()
}

func TestAFileThatCannotGrowIsAnOutageThatPasses(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server := serveFile(t, path)
	var lift func()
	outlast(t, server, "the disk is full", func() { lift = server.limitFiles(sizeOf(t, path+"-wal") + 20_000) }, func() { lift() })
}

func TestAFullDiskIsAnOutageThatPasses(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=4m"); err != nil {
		t.Skipf("this user cannot mount a small disk: %v", err)
	}
	t.Cleanup(func() { check(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	ballast := filepath.Join(dir, "ballast")
	outlast(t, serveFile(t, filepath.Join(dir, "parlor.db")), "disk is full",
		func() { _ = os.WriteFile(ballast, make([]byte, 4<<20), 0o600) }, // It takes what room there is, and fails.
		func() { check(t, os.Remove(ballast)) })
}

func TestADiskThatFillsUnderLoadLosesNothing(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server := serveFile(t, path)
	playing, careers := startLoad(t, 8, server.client(patience)), startCareers(t, 1, server)
	for range times(1, 30) {
		playing.await(times(50, 500))
		logged := len(server.log.String())
		lift := server.limitFiles(sizeOf(t, path+"-wal") / 2)
		eventually(t, "a write fails", func() bool { return strings.Contains(server.log.String()[logged:], "the disk is full") })
		lift()
	}
	played, lived := playing.stop(), careers.stop()
	server.stop(os.Kill)
	server.start()
	wantWhole(t, server.client(0), played...)
	wantKept(t, lived...)
}

func TestEachKindOfWriteIsRefusedByAFullDiskAndCanBeSentAgain(t *testing.T) {
	t.Parallel()
	server := serveFile(t, newFile(t))
	c := newCareer(server, startInbox(t), 0)
	for _, write := range careerWrites {
		lift := server.limitFiles(0)
		c.retryFor = 0
		wantUnavailable(t, write(c, t.Context()))
		lift()
		c.retryFor = patience
		check(t, write(c, t.Context()))
		server.stop(os.Kill)
		server.start()
	}
	wantKept(t, c)
}

const lockVariable = "PARLOR_TEST_LOCK"

// holdLock is this test binary as another program, which keeps a write open until its input ends.
func holdLock(path string) {
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(60000)")
	if err == nil {
		_, err = db.Exec("BEGIN IMMEDIATE; DELETE FROM sessions")
	}
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = db.Close()
}

func TestALockedFileIsAnOutageThatPasses(t *testing.T) {
	t.Parallel()
	for name, stopped := range map[string]bool{"the holder lets go": false, "the holder is stopped and then killed": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := newFile(t)
			holder := standin.Command(os.Args[0])
			holder.Env = append(os.Environ(), lockVariable+"="+path)
			input, err := holder.StdinPipe()
			check(t, err)
			output, err := holder.StdoutPipe()
			check(t, err)
			outlast(t, serveFile(t, path), "locked", func() {
				check(t, holder.Start())
				t.Cleanup(func() { _, _ = holder.Process.Kill(), holder.Wait() })
				if said, _ := bufio.NewReader(output).ReadString('\n'); said != "<nil>\n" {
					t.Fatalf("the lock was not taken: %s", said)
				}
				if stopped {
					check(t, holder.Process.Signal(syscall.SIGSTOP))
				}
			}, func() {
				if stopped {
					check(t, holder.Process.Kill())
				} else {
					check(t, input.Close())
				}
			})
		})
	}
}

const pageSize = 4096

// closedFile returns a stopped server, a game in progress there, and its file's bytes.
func closedFile(t *testing.T, path string) (*service, *game, []byte) {
	server := serveFile(t, path)
	g := newGame(t, server.client(0))
	check(t, g.turn(t.Context(), server.client(0)))
	server.stop(os.Interrupt)
	sound, err := os.ReadFile(path)
	check(t, err)
	return server, g, sound
}

// scribbled spoils every byte from an offset on.
func scribbled(sound []byte, from int) []byte {
	return append(bytes.Clone(sound[:from]), bytes.Repeat([]byte{0xa5}, len(sound)-from)...)
}

func TestADamagedFileIsRefusedAtStartUpAndLeftAlone(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server, g, sound := closedFile(t, path)
	for _, damage := range []struct {
		content []byte
		reason  string
	}{
		{scribbled(sound, 0), "not a SQLite database"},
		{scribbled(sound, 100), "damaged"},
		{sound[:2*pageSize], "damaged"},
	} {
		check(t, os.WriteFile(path, damage.content, 0o600))
		wantFailure(t, damage.reason, server.args...)
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, damage.content) {
			t.Fatalf("the damaged file was changed (%v)", err)
		}
	}
	check(t, os.WriteFile(path, sound, 0o600))
	server.start()
	wantWhole(t, server.client(0), g)
}

func TestDamageWhileRunningIsAnOutageUntilTheFileIsRestored(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server, g, sound := closedFile(t, path)
	server.start()
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	defer file.Close()
	_, err = file.Write(scribbled(sound, pageSize))
	check(t, err)
	server.wantOutage(g.turn(t.Context(), server.client(0)), "damaged")

	server.stop(os.Interrupt)
	check(t, os.WriteFile(path, sound, 0o600))
	server.start()
	server.wantRecovery()
	wantWhole(t, server.client(0), g)
}

func TestAFileMovedFromUnderTheServerFailsItsHealthCheck(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	server := serveFile(t, path)
	check(t, os.Rename(path, path+".moved"))
	if status := server.health(); status != 503 {
		t.Fatalf("/healthz answers %d", status)
	}
	check(t, os.Rename(path+".moved", path))
	server.wantRecovery()
}
