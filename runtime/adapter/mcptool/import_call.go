package mcptool

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
	"github.com/toolgen/toolgen/runtime/tool"
)

// remote is an imported tool.
type remote struct {
	session       *mcp.ClientSession
	ended         *atomic.Bool // see watch
	name          string       // as its server knows it
	input, output *validate.Schema
	changes       bool // it may change something, and a second call may change more
}

func (r *remote) call(ctx context.Context, arguments []byte) (tool.Result, error) {
	arguments, err := r.input.WithoutNulls(arguments)
	if err != nil {
		return tool.Result{}, err
	}
	key := progressKey{r.session, rand.Text()}
	running.Store(key, ctx)
	defer running.Delete(key)

	params := &mcp.CallToolParams{Name: r.name, Arguments: json.RawMessage(arguments)}
	params.SetProgressToken(key.token)
	runtime.Gosched() // If the session has only just ended, its watcher has yet to run.
	hadEnded := r.ended.Load()
	result, err := r.session.CallTool(ctx, params)
	if err != nil {
		return tool.Result{}, r.unanswered(err, hadEnded)
	}
	return r.convert(result)
}

// running holds the context of each imported call under way, by its progressKey.
var running sync.Map

type progressKey struct {
	session *mcp.ClientSession
	token   string
}

// ForwardProgress passes a server's progress reports on to whoever listens to the imported call that they
// belong to, and ignores others. Make it the client's ProgressNotificationHandler, or call it from yours.
func ForwardProgress(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
	token, _ := req.Params.ProgressToken.(string)
	value, _ := running.Load(progressKey{req.Session, token})
	if ctx, ok := value.(context.Context); ok {
		tool.ReportProgress(ctx, req.Params.Progress, req.Params.Total, req.Params.Message)
	}
}

// watched holds the flag of each session that has not ended.
var watched sync.Map

// watch returns a flag that is set once the session has ended. From v1.9.1, the SDK's error
// is the same for a call that it never sent and for one whose connection broke while it ran.
func watch(session *mcp.ClientSession) *atomic.Bool {
	entry, found := watched.LoadOrStore(session, new(atomic.Bool))
	ended := entry.(*atomic.Bool)
	if !found {
		go func() {
			_ = session.Wait() // The next call's error has the cause.
			ended.Store(true)
			watched.Delete(session)
		}()
	}
	return ended
}

// closing matches an older SDK's error for a call that it did not send.
var closing = regexp.MustCompile(`"tools/call": (client|server) is closing`)

// unanswered takes a call to have run, unless the session had ended before it, or err shows that it did not.
func (r *remote) unanswered(err error, hadEnded bool) error {
	// The SDK also gives this for any error of the server's that has the code -32003 or -32004.
	if errors.Is(err, mcp.ErrConnectionClosed) && (hadEnded || closing.MatchString(err.Error())) {
		return &failure{message: "The tool did not run: the connection to its server is closed", cause: err}
	}
	if e, ok := errors.AsType[*jsonrpc.Error](err); ok {
		switch e.Code {
		case jsonrpc.CodeInvalidRequest, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidParams, mcp.CodeMissingRequiredClientCapabilities:
			return &failure{message: "The tool's server refused the call", cause: err}
		}
	}
	return &failure{message: "The tool's server gave no result", cause: err, mayHaveTakenEffect: r.changes}
}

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
