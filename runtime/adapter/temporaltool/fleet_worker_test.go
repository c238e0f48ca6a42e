package temporaltool

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"

	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	fleetQueue = "fleet"

	// workerVariable makes the test binary a worker. It holds a deployment, as JSON.
	workerVariable = "TEMPORALTOOL_TEST_WORKER"
)

type deployment struct {
	Address, Ledger string
	Release         int
}

func TestMain(m *testing.M) {
	if settings := os.Getenv(workerVariable); settings != "" {
		if err := serveAsWorker(settings); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func serveAsWorker(settings string) error {
	var d deployment
	if err := json.Unmarshal([]byte(settings), &d); err != nil {
		return err
	}
	ledger, err := os.OpenFile(d.Ledger, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	c, err := client.Dial(client.Options{HostPort: d.Address, Logger: quiet})
	if err != nil {
		return err
	}
	dispatcher := tool.NewDispatcher(fleetTools(d.Release, ledger), tool.ApprovalTTL(7*day), tool.SingleUse(nil))
	if err := newWorker(c, fleetQueue, dispatcher).Start(); err != nil {
		return err
	}
	fmt.Println("ready")
	_, err = io.Copy(io.Discard, os.Stdin) // It ends with the test's process, however that ends.
	return err
}

// fleetTools note each start in the ledger, and return the call's ID. Each release rewords them, and has one of its own.
func fleetTools(release int, ledger io.Writer) tool.Set {
	run := func(ctx context.Context, arguments []byte) (tool.Result, error) {
		var args struct{ ID string }
		if err := json.Unmarshal(arguments, &args); err != nil {
			return tool.Result{}, err
		}
		_, err := fmt.Fprintln(ledger, args.ID, os.Getpid(), IdempotencyKey(ctx))
		if strings.HasPrefix(args.ID, "stuck") && activity.GetInfo(ctx).Attempt == 1 {
			select {}
		}
		return tool.TextResult(args.ID), err
	}
	var sets []tool.Set
	for _, def := range []tool.Definition{read, idempotent, write, refund, {Name: fmt.Sprint("only_in_", release)}} {
		def.Description = fmt.Sprint("The wording of release ", release)
		def.InputSchema = `{"type":"object","properties":{"id":{"type":"string","description":"` + def.Description + `"}}}`
		sets = append(sets, must(tool.Dynamic(def, run)))
	}
	return must(tool.Join(sets...))
}

func fleetCall(name, id string) tool.Call {
	return tool.Call{ID: id, Name: name, Arguments: []byte(`{"id":"` + id + `"}`)}
}

// fleet is a server and its worker processes.
type fleet struct {
	*server
	t       testing.TB
	ledger  string
	workers map[int]func() // what kills each, by its process ID
}

func newFleet(t testing.TB) *fleet {
	f := &fleet{server: startServer(t), t: t, ledger: filepath.Join(t.TempDir(), "ledger"), workers: map[int]func(){}}
	require.NoError(t, os.WriteFile(f.ledger, nil, 0o600))
	return f
}

func (f *fleet) addWorker(release int) {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env = append(os.Environ(), workerVariable+"="+string(must(json.Marshal(deployment{f.address, f.ledger, release}))))
	cmd.Stderr = os.Stderr
	must(cmd.StdinPipe())
	out := must(cmd.StdoutPipe())
	require.NoError(f.t, cmd.Start())
	kill := sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	f.t.Cleanup(kill)
	f.workers[cmd.Process.Pid] = kill
	_, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(f.t, err, "the worker did not start")
}

func (f *fleet) kill(pid int) {
	require.Contains(f.t, f.workers, pid)
	f.workers[pid]()
	delete(f.workers, pid)
}

type start struct {
	pid int
	key string
}

// starts returns each time that a tool began, by the call's ID.
func (f *fleet) starts() map[string][]start {
	starts := map[string][]start{}
	for line := range strings.Lines(string(must(os.ReadFile(f.ledger)))) {
		var (
			id string
			s  start
		)
		if strings.HasSuffix(line, "\n") {
			must(fmt.Sscan(line, &id, &s.pid, &s.key))
			starts[id] = append(starts[id], s)
		}
	}
	return starts
}
