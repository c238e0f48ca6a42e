package mcptool_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// With these set, the test binary is a server.
const (
	transportVariable = "MCPTOOL_TEST_TRANSPORT"
	keyVariable       = "MCPTOOL_TEST_KEY"
)

func TestMain(m *testing.M) {
	if transport := os.Getenv(transportVariable); transport == "" {
		m.Run()
	} else if err := runServer(transport); err != nil {
		log.Fatal(err)
	}
}

// runServer serves a tool that gives the ID of its process, until standard input ends.
func runServer(transport string) error {
	set, err := tool.Dynamic(tool.Definition{Name: "pay", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult(strconv.Itoa(os.Getpid())), nil
	})
	if err != nil {
		return err
	}
	var opts []mcptool.Option
	if key := os.Getenv(keyVariable); key != "" {
		opts = append(opts, mcptool.WithApprovalKey([]byte(key)))
	}
	server := mcp.NewServer(implementation, nil)
	if err := mcptool.AddTools(server, tool.NewDispatcher(set), opts...); err != nil {
		return err
	}
	if transport == "stdio" {
		return server.Run(context.Background(), &mcp.StdioTransport{})
	}
	fmt.Println(httptest.NewServer(handler(server, stateless)).URL)
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func serverCommand(t *testing.T, transport, key string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), transportVariable+"="+transport, keyVariable+"="+key)
	cmd.Stderr = os.Stderr
	return cmd
}

type replica struct {
	*mcp.ClientSession
	pid  string
	stop func()
}

func startReplica(t *testing.T, key string) replica {
	t.Helper()
	cmd := serverCommand(t, "http", key)
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	stop := func() {
		stdin.Close()
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	session := dial(t, &mcp.StreamableClientTransport{Endpoint: strings.TrimSpace(url)}, newest, byHand)
	return replica{session, strconv.Itoa(cmd.Process.Pid), stop}
}

func TestOneProcessAsksAndAnotherRuns(t *testing.T) {
	asker := startReplica(t, string(key))
	p := answer(t, asker.ClientSession, "pay", `{"euros":5}`, "accept")
	asker.stop()

	stranger := startReplica(t, strings.Repeat("x", 32))
	assertDenied(t, call(t, stranger.ClientSession, p), "does not belong")

	runner := startReplica(t, string(key))
	assert.Equal(t, runner.pid, text(t, call(t, runner.ClientSession, p)))
}

func TestDefaultKeyIsTheProcessesOwn(t *testing.T) {
	a, b := startReplica(t, ""), startReplica(t, "")
	p := answer(t, a.ClientSession, "pay", `{}`, "accept")
	assertDenied(t, call(t, b.ClientSession, p), "does not belong")
	assert.Equal(t, a.pid, text(t, call(t, a.ClientSession, p)))
}

func TestStdio(t *testing.T) {
	for _, revision := range []string{newest, older} {
		t.Run(revision, func(t *testing.T) {
			cmd := serverCommand(t, "stdio", "")
			session := dial(t, &mcp.CommandTransport{Command: cmd}, revision, answering("accept", nil))
			assert.Equal(t, []string{"pay"}, names(t, session))
			assert.Equal(t, strconv.Itoa(cmd.Process.Pid), text(t, call(t, session, params("pay", `{}`))))
		})
	}
}
