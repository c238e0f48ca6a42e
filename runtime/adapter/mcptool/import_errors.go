package mcptool

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// failure is an error whose message reaches the model under tool.MaskErrors, while its cause, which may hold an address, does not.
type failure struct {
	message            string
	cause              error
	mayHaveTakenEffect bool
}

func (f *failure) Error() string { return f.message + " (" + f.cause.Error() + ")." }

func (f *failure) Unwrap() []error {
	return []error{&tool.Error{Kind: tool.KindFailed, MayHaveTakenEffect: f.mayHaveTakenEffect}, tool.Fail(f.message + "."), f.cause}
}

// The SDK has no error values for these.
var (
	closing      = regexp.MustCompile(`"tools/call": (client|server) is closing`) // an older one's call that was not sent
	inputMissing = regexp.MustCompile(`multi[ -]round-trip: (fulfilling input request|exceeded maximum retries)`)
)

// unanswered takes a call to have run, unless the session had ended before it, or err shows that it did not.
func (r *remote) unanswered(err error, hadEnded bool) error {
	// The SDK also gives this for any error of the server's that has the code -32003 or -32004.
	closed := errors.Is(err, mcp.ErrConnectionClosed)
	switch code := codeOf(err); {
	case closed && (hadEnded || closing.MatchString(err.Error())):
		return &failure{message: "The tool did not run: the connection to its server is closed", cause: err}
	case inputMissing.MatchString(err.Error()), code == mcp.CodeMissingRequiredClientCapabilities, code == mcp.CodeURLElicitationRequired:
		return needsInput(err)
	case !closed && neverConnected(err):
		return &failure{message: "The tool did not run: its server cannot be reached", cause: err}
	case code == jsonrpc.CodeInvalidRequest, code == jsonrpc.CodeMethodNotFound, code == jsonrpc.CodeInvalidParams,
		code == mcp.CodeHeaderMismatch, code == mcp.CodeUnsupportedProtocolVersion:
		return &failure{message: "The tool's server refused the call", cause: err}
	}
	return &failure{message: "The tool's server gave no result", cause: err, mayHaveTakenEffect: r.changes}
}

// codeOf returns 0 if err is no protocol error.
func codeOf(err error) int64 {
	if e, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return e.Code
	}
	return 0
}

// neverConnected goes by the method too, since a GET resumes the stream of a call that has been sent.
func neverConnected(err error) bool {
	request, isHTTP := errors.AsType[*url.Error](err)
	socket, isNetwork := errors.AsType[*net.OpError](err)
	return isHTTP && isNetwork && request.Op == "Post" && socket.Op == "dial"
}

func needsInput(cause error) error {
	return &failure{cause: cause, message: "The tool did not run: its server asks for approval or other input, which cannot be given from here. " +
		"Do not call it again; tell the user"}
}

func (r *remote) unusable(why error) (tool.Result, error) {
	return tool.Result{}, &failure{message: "The tool's result cannot be used", cause: why, mayHaveTakenEffect: r.changes}
}

// reported is the error of an isError result, whose text the server wrote for a model. The dispatcher will say that the tool failed.
func (r *remote) reported(text string) error {
	if text == r.name+" failed." {
		return tool.Fail("")
	}
	return tool.Fail(strings.TrimPrefix(text, r.name+" failed: "))
}
