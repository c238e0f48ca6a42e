// Command temporal runs the shop's return request as a Temporal workflow. It needs
// the temporal command on PATH, and no key:
//
//	go run .
//
// It starts a development server and a worker, and replaces the worker while the
// request waits for approval. Answer here, or with the temporal command that it prints.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/temporaltool"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	taskQueue  = "shop"
	workflowID = "return-1001"
	request    = "The jacket of order 1001 is too small."
	reviewer   = "staff"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdin, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func startWorker(c client.Client, shop *store.Shop, approvals tool.Store) (worker.Worker, error) {
	w := worker.New(c, taskQueue, worker.Options{})
	temporaltool.Register(w, tool.NewDispatcher(store.NewTools(shop), tool.KeepApprovals(approvals), tool.ApprovalTTL(72*time.Hour)))
	w.RegisterWorkflow(Support)
	w.RegisterActivity(AskModel)
	return w, w.Start()
}

func startServer(ctx context.Context) (*testsuite.DevServer, error) {
	program, err := exec.LookPath("temporal")
	if err != nil {
		return nil, fmt.Errorf("install Temporal's command first (https://docs.temporal.io/cli): %w", err)
	}
	errorsOnly := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	return testsuite.StartDevServer(ctx, testsuite.DevServerOptions{
		ExistingPath:  program,
		ClientOptions: &client.Options{Logger: log.NewStructuredLogger(errorsOnly)},
		LogLevel:      "never",
		Stdout:        io.Discard,
	})
}

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	server, err := startServer(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = server.Stop() }()
	c, shop := server.Client(), store.New()
	defer c.Close()
	approvals := tool.MemoryStore() // These workers share a process. Others share a database, through package sqlstore.

	first, err := startWorker(c, shop, approvals)
	if err != nil {
		return err
	}
	approval, err := askForReturn(ctx, c)
	first.Stop()
	if err != nil {
		return err
	}
	second, err := startWorker(c, shop, approvals)
	if err != nil {
		return err
	}
	defer second.Stop()

	fmt.Fprintf(out, "The request waits for approval, and its worker has been replaced. From another terminal, you can run\n\n"+
		"  temporal workflow update execute --address %s -w %s --name %s --input '%q' --input '%q'\n\n",
		server.FrontendHostPort(), workflowID, temporaltool.ApproveUpdate, approval.ID, reviewer)
	if approval.Preview != "" {
		fmt.Fprintln(out, approval.Preview)
	}
	fmt.Fprintf(out, "Allow %s? [y/N] ", approval.Display)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() {
		if err := answer(ctx, c, approval, saysYes(in)); err != nil {
			fail(err)
		}
	}()

	var conversation []string
	if err := c.GetWorkflow(ctx, workflowID, "").Get(ctx, &conversation); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	record, _, err := tool.FindApproval(ctx, approvals, approval.ID)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\n%s\n\nThe store has the approval as %s, asked for by %q and answered by %q.\n",
		strings.Join(conversation, "\n"), record.State, record.Pending.Principal, record.Reviewer)
	return nil
}
