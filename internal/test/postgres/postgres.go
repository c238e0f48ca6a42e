//go:build unix

// Package postgres runs a PostgreSQL server for a test. It brings no driver.
package postgres

import (
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Server listens only on a socket in a temporary folder. Its superuser is "test", and it asks for no password.
type Server struct {
	t        testing.TB
	bin, dir string
	owner    *syscall.Credential
	options  string
	running  bool
}

// Start runs a server until the test ends, with settings such as "synchronous_commit=off".
// It skips the test if PostgreSQL is not installed.
func Start(t testing.TB, settings ...string) *Server {
	s := &Server{t: t, bin: programs(t)}
	// The path of t.TempDir may be too long for a socket, and only its owner can enter it.
	var err error
	s.dir, err = os.MkdirTemp("/tmp", "postgres")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(s.dir)) })
	s.owner = serverAccount(t, s.dir)
	// Without fsync, committed work survives a crash of the server, though not one of the machine.
	s.options = "-F -h '' -p 5432 -k " + s.dir
	for _, setting := range settings {
		s.options += " -c " + setting
	}

	s.run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	s.Recover()
	t.Cleanup(s.Crash)
	return s
}

// DSN says how to connect. A keyword that is appended to it overrides one that it has.
func (s *Server) DSN() string {
	return "host=" + s.dir + " port=5432 user=test dbname=postgres sslmode=disable"
}

// Crash stops the server at once, with no checkpoint and no wait for its clients.
func (s *Server) Crash() {
	if s.running {
		s.run("pg_ctl", "stop", "--wait", "--mode=immediate")
		s.running = false
	}
}

// Recover starts the server after a Crash, and waits until it takes connections.
func (s *Server) Recover() {
	s.run("pg_ctl", "start", "--wait", "--timeout=180", "--log=log", "--options="+s.options)
	s.running = true
}

func (s *Server) run(program string, args ...string) {
	cmd := exec.Command(filepath.Join(s.bin, program), append(args, "--pgdata=data")...)
	cmd.Dir, cmd.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	out, err := cmd.CombinedOutput()
	log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
	require.NoError(s.t, err, "%s%s", out, log)
}

// programs returns the folder of initdb, which Debian keeps off PATH.
func programs(t testing.TB) string {
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	paths, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(paths) == 0 {
		t.Skip("PostgreSQL is not installed: there is no initdb on PATH or in /usr/lib/postgresql")
	}
	return filepath.Dir(paths[len(paths)-1])
}

// serverAccount returns nil, unless the test runs as root, which PostgreSQL refuses. Then it gives dir to the user nobody.
func serverAccount(t testing.TB, dir string) *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	require.NoError(t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	require.NoError(t, err)
	gid, err := strconv.Atoi(nobody.Gid)
	require.NoError(t, err)
	require.NoError(t, os.Chown(dir, uid, gid))
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}
