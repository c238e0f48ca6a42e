//go:build unix

package main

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

// startPostgres runs a server that listens only on a socket in a temporary folder, and returns how to connect to it.
func startPostgres(t *testing.T) string {
	bin := postgresPrograms(t)
	// The path of t.TempDir may be too long for a socket, and only its owner can enter it.
	dir, err := os.MkdirTemp("/tmp", "postgres")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	owner := serverAccount(t, dir)

	run := func(program string, args ...string) {
		cmd := exec.Command(filepath.Join(bin, program), append(args, "--pgdata=data")...)
		cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: owner}
		out, err := cmd.CombinedOutput()
		log, _ := os.ReadFile(filepath.Join(dir, "log"))
		require.NoError(t, err, "%s%s", out, log)
	}
	run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	run("pg_ctl", "start", "--wait", "--timeout=180", "--log=log", "--options=-F -h '' -p 5432 -k "+dir)
	t.Cleanup(func() { run("pg_ctl", "stop", "--wait", "--mode=immediate") })
	return "host=" + dir + " port=5432 user=test dbname=postgres"
}

// postgresPrograms returns the folder of initdb, which Debian keeps off PATH.
func postgresPrograms(t *testing.T) string {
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
func serverAccount(t *testing.T, dir string) *syscall.Credential {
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
