package mcptool

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// stateLabel keeps a signature from standing for anything else that the same key signs.
const stateLabel = "toolgen/mcptool approval 1"

// seal returns the requestState of a pending call: the Pending, a dot, and a signature.
// The Pending holds the expiry.
func (a *adapter) seal(ctx context.Context, call *mcp.CallToolParamsRaw, p tool.Pending) (string, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // The state must fit in a request, beside the arguments.
	if err := encoder.Encode(p); err != nil {
		return "", fmt.Errorf("mcptool: encoding a pending call: %w", err)
	}
	payload := base64.RawURLEncoding.EncodeToString(data.Bytes())
	return payload + "." + a.sign(ctx, call, payload), nil
}

// open returns the Pending in a repeated call, if it was sealed for this caller, tool and arguments.
func (a *adapter) open(ctx context.Context, call *mcp.CallToolParamsRaw) (p tool.Pending, ok bool) {
	payload, signature, _ := strings.Cut(call.RequestState, ".")
	if !hmac.Equal([]byte(signature), []byte(a.sign(ctx, call, payload))) {
		return p, false
	}
	data, err := base64.RawURLEncoding.DecodeString(payload)
	ok = err == nil && json.Unmarshal(data, &p) == nil
	return p, ok
}

func (a *adapter) sign(ctx context.Context, call *mcp.CallToolParamsRaw, payload string) string {
	mac := hmac.New(sha256.New, a.key)
	for _, field := range []string{stateLabel, tool.Principal(ctx), call.Name, canonical(call.Arguments), payload} {
		fmt.Fprintf(mac, "%d:%s", len(field), field)
	}
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// canonical evens out key order, spaces and escapes, which may change when a client encodes a call again.
func canonical(arguments json.RawMessage) string {
	if len(arguments) == 0 || string(arguments) == "null" {
		return "{}"
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) == nil {
		if sorted, err := json.Marshal(value); err == nil {
			return string(sorted)
		}
	}
	return string(arguments)
}
