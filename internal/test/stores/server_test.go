//go:build unix

package stores

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The server of the crash tests, which is this test binary run again.

const serveCommand = "serve-approvals"

func TestMain(m *testing.M) {
	if len(os.Args) == 5 && os.Args[1] == serveCommand {
		if err := serve(database{os.Args[2], os.Args[3]}, os.Args[4]); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

type request struct {
	Action    string // "ask", "approve" or "decline"
	Arguments string
	Pending   tool.Pending
}

type reply struct {
	Text               string
	Kind               tool.Kind // empty on success
	MayHaveTakenEffect bool
	StoreFailed        bool
	Pending            *tool.Pending
}

// serve prints its URL, and then a line whenever a held refund has been paid. That refund returns
// when a line comes on standard input. The server ends with its input, so it cannot outlive the test.
func serve(d database, ledgerPath string) error {
	db, err := sql.Open(d.driver, d.dsn)
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(workers)
	db.SetMaxIdleConns(workers)
	store, err := sqlstore.New(context.Background(), db)
	if err != nil {
		return err
	}
	// The ledger is a file, so that neither a kill nor the database's crash can lose a payment.
	ledger, err := os.OpenFile(ledgerPath, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	release := make(chan struct{})
	set, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true}, func(_ context.Context, arguments []byte) (tool.Result, error) {
		_, err := fmt.Fprintf(ledger, "%s\n", arguments)
		if strings.Contains(string(arguments), held) {
			fmt.Println("paid")
			<-release
		}
		return tool.TextResult(receipt(string(arguments))), err
	})
	if err != nil {
		return err
	}
	fmt.Println(httptest.NewServer(handler{tool.NewDispatcher(set, tool.KeepApprovals(store))}).URL)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		release <- struct{}{}
	}
	return nil
}

func receipt(arguments string) string { return "paid " + arguments }

type handler struct{ *tool.Dispatcher }

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		log.Fatal(err)
	}
	var result tool.Result
	switch ctx := r.Context(); req.Action {
	case "ask":
		result = h.Dispatch(ctx, tool.Call{Name: "refund", Arguments: []byte(req.Arguments)})
	case "approve":
		result = h.Resume(ctx, req.Pending)
	case "decline":
		result = h.Decline(ctx, req.Pending, "")
	}
	out := reply{Text: result.Text(), Pending: result.Pending}
	if e := result.Err; e != nil {
		out.Kind, out.MayHaveTakenEffect = e.Kind, e.MayHaveTakenEffect
		out.StoreFailed = e.Kind == tool.KindDenied && errors.Unwrap(e) != nil
	}
	_ = json.NewEncoder(w).Encode(out)
}

// server is the test's handle on a process that serves. A kill replaces the process.
type server struct {
	t      *testing.T
	args   []string
	paid   chan<- *server // gets this server when it holds a refund
	client *http.Client

	replacing sync.RWMutex
	process   *exec.Cmd
	input     io.Writer
	url       string
}

func startServer(t *testing.T, d database, ledger string, paid chan<- *server) *server {
	s := &server{t: t, args: []string{serveCommand, d.driver, d.dsn, ledger}, paid: paid}
	s.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * workers}}
	s.start()
	return s
}

func (s *server) start() {
	self, err := os.Executable()
	require.NoError(s.t, err)
	process := exec.CommandContext(s.t.Context(), self, s.args...)
	process.Stderr = os.Stderr
	s.input, err = process.StdinPipe()
	require.NoError(s.t, err)
	output, err := process.StdoutPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, process.Start())
	s.t.Cleanup(func() { _ = process.Wait() })

	lines := bufio.NewScanner(output)
	require.True(s.t, lines.Scan(), "the server did not start")
	s.process, s.url = process, lines.Text()
	go func() {
		for lines.Scan() {
			s.paid <- s
		}
	}()
}

func (s *server) killAndReplace() {
	s.replacing.Lock()
	defer s.replacing.Unlock()
	require.NoError(s.t, s.process.Process.Kill())
	require.ErrorContains(s.t, s.process.Wait(), "killed")
	s.start()
}

func (s *server) release() {
	_, err := fmt.Fprintln(s.input)
	require.NoError(s.t, err)
}

// send waits if the process is being replaced. It fails if the process is killed before it replies.
func (s *server) send(req request) (out reply, err error) {
	s.replacing.RLock()
	url := s.url
	s.replacing.RUnlock()
	body, err := json.Marshal(req)
	if err != nil {
		return out, err
	}
	response, err := s.client.Post(url, "application/json", strings.NewReader(string(body)))
	if err != nil {
		return out, err
	}
	defer response.Body.Close()
	return out, json.NewDecoder(response.Body).Decode(&out)
}
