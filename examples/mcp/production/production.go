// Package production has the settings of docs/production.md, to copy into a server of your own.
package production

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/time/rate"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// NewDispatcher returns a dispatcher for callers that you do not trust.
func NewDispatcher(tools tool.Set, approvals tool.Store, logger *slog.Logger) (*tool.Dispatcher, error) {
	d := tool.NewDispatcher(tools,
		tool.KeepApprovals(approvals),
		tool.ResumeCompatible(),
		tool.MaskErrors(),
		tool.DefaultTimeout(30*time.Second),
		tool.WaitForTools(),
		tool.MaxRunning(100),
		tool.MaxArgumentBytes(1<<20),
		tool.MaxDecodedBytes(16<<20),
		tool.FitResults(50_000),
		tool.MaxResultBytes(50_000),
		tool.Use(slogtool.Middleware(logger), limitRate(5, 20)),
	)
	return d, d.Check()
}

// limitRate lets each principal make perSecond calls a second, and burst at once.
func limitRate(perSecond rate.Limit, burst int) tool.Middleware {
	var limiters sync.Map
	return func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		limiter, _ := limiters.LoadOrStore(tool.Principal(ctx), rate.NewLimiter(perSecond, burst))
		if !limiter.(*rate.Limiter).Allow() {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Too many calls. This one did not run; try it again in a few seconds."}}
		}
		return next(ctx)
	}
}

// Serve serves MCP until ctx ends, and then waits for the calls that are under way.
func Serve(ctx context.Context, listener net.Listener, d *tool.Dispatcher, verify auth.TokenVerifier, approvalKey []byte) error {
	tools := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	if err := mcptool.AddTools(tools, d, mcptool.WithApprovalKey(approvalKey)); err != nil {
		return err
	}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	server := &http.Server{Handler: auth.RequireBearerToken(verify, nil)(handler), ReadHeaderTimeout: 10 * time.Second}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute) // longer than any tool's timeout
	defer cancel()
	return server.Shutdown(grace)
}
