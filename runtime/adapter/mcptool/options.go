package mcptool

import (
	"bytes"
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Option configures [AddTools] and [Register].
type Option func(*config)

type config struct {
	derive    func(context.Context, mcp.Request) (context.Context, error)
	icons     func(tool.Definition) []mcp.Icon
	approvals mcpserve.Approvals
}

func defaults() config { return config{derive: fromToken, approvals: mcpserve.DefaultApprovals()} }

// WithContext sets how each request gets its scopes, its principal and the values
// that tools inject. derive returns a context made from ctx, with [tool.WithScopes]
// and [tool.WithPrincipal], say. It sees every tools/list, and every call but those
// of the server's other tools. Its error, text and all, is sent as a protocol error.
//
// It replaces the default, which takes Scopes and UserID from the bearer token that
// the SDK's auth.RequireBearerToken verified, and with no token leaves ctx as it is.
func WithContext(derive func(ctx context.Context, req mcp.Request) (context.Context, error)) Option {
	return func(c *config) { c.derive = derive }
}

func fromToken(ctx context.Context, req mcp.Request) (context.Context, error) {
	if extra := req.GetExtra(); extra != nil && extra.TokenInfo != nil {
		ctx = tool.WithPrincipal(tool.WithScopes(ctx, extra.TokenInfo.Scopes...), extra.TokenInfo.UserID)
	}
	return ctx, nil
}

// WithApprovalKey sets the secret, of at least 32 random bytes, that signs the
// state a client holds while its user decides. Replicas must share one. The
// default is random, so that only the process that asked takes the answer.
func WithApprovalKey(key []byte) Option {
	key = bytes.Clone(key)
	return func(c *config) { c.approvals.Key = key }
}

// WithSingleUse sets where answered approvals are recorded, so that an answer sent
// twice runs the tool once. claim must atomically record id, and report whether it
// was the first to do so; it may forget id after expires. An error denies the call.
//
// The default record is in the process's memory, so that without this option each
// replica takes an answer once, and once more after a restart. [tool.KeepApprovals]
// on the dispatcher does more, and takes the place of this option.
func WithSingleUse(claim func(ctx context.Context, id string, expires time.Time) (first bool, err error)) Option {
	return func(c *config) { c.approvals.Claim = claim }
}

// WithIcons gives each tool the icons that icons returns for it, when it is added.
func WithIcons(icons func(tool.Definition) []mcp.Icon) Option {
	return func(c *config) { c.icons = icons }
}
