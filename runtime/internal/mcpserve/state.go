package mcpserve

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	// stateLabel keeps a signature from being valid for anything else that the same key signs.
	stateLabel = "toolgen/mcptool approval 1"

	// The state must fit in a request beside the arguments, so longer ones are left out, and read again from
	// the store or the repeated call. The Pending's checksum still covers them.
	mostArgumentsHeld = 16 << 10
)

// seal returns the requestState of a pending call: the Pending, a dot, and a signature.
// The Pending holds the expiry.
func (c *Catalog) seal(ctx context.Context, req Request, p tool.Pending) (string, error) {
	if len(p.Arguments) > mostArgumentsHeld {
		p.Arguments = ""
	}
	if c.store != nil && len(p.Preview) > mostArgumentsHeld {
		p.Arguments, p.Preview = "", ""
	}
	data, err := json.Marshal(p)
	if err != nil {
		return "", err
	}
	payload := base64.RawURLEncoding.EncodeToString(data)
	return payload + "." + c.sign(ctx, req, payload), nil
}

// open returns the Pending in a repeated call, if it was sealed for this caller, tool and arguments.
func (c *Catalog) open(ctx context.Context, req Request) (p tool.Pending, ok bool) {
	payload, signature, _ := strings.Cut(req.State, ".")
	if !hmac.Equal([]byte(signature), []byte(c.sign(ctx, req, payload))) {
		return p, false
	}
	data, err := base64.RawURLEncoding.DecodeString(payload)
	if err != nil || json.Unmarshal(data, &p) != nil {
		return p, false
	}
	if p.Arguments == "" && c.store != nil {
		if held, found, _ := tool.FindApproval(ctx, c.store, p.ID); found {
			p.Arguments, p.Preview = held.Pending.Arguments, held.Pending.Preview
		}
	}
	if p.Arguments == "" {
		p.Arguments, _ = c.dispatcher.CanonicalArguments(ctx, tool.Call{Name: req.Name, Arguments: req.Arguments})
	}
	return p, p.Arguments != ""
}

func (c *Catalog) sign(ctx context.Context, req Request, payload string) string {
	mac := hmac.New(sha256.New, c.approvals.Key)
	for _, field := range []string{stateLabel, tool.Principal(ctx), req.Name, dialect.ComparableArguments(req.Arguments), payload} {
		fmt.Fprintf(mac, "%d:%s", len(field), field)
	}
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
