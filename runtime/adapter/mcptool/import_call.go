package mcptool

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
	"github.com/toolgen/toolgen/runtime/internal/tracemeta"
	"github.com/toolgen/toolgen/runtime/tool"
)

// remote is an imported tool.
type remote struct {
	session *mcp.ClientSession
	ended   *atomic.Bool     // see watch
	name    string           // as its server knows it
	output  *validate.Schema // nil if results are not checked
	changes bool             // it may change something, and a second call may change more
}

func (r *remote) call(ctx context.Context, arguments []byte) (tool.Result, error) {
	key := progressKey{r.session, rand.Text()}
	running.Store(key, ctx)
	defer running.Delete(key)

	params := &mcp.CallToolParams{Name: r.name, Arguments: json.RawMessage(arguments), Meta: mcp.Meta{}}
	for field, value := range tracemeta.Outgoing(ctx) {
		params.Meta[field] = value
	}
	params.SetProgressToken(key.token)
	runtime.Gosched() // If the session has only just ended, its watcher has yet to run.
	hadEnded := r.ended.Load()
	result, err := r.session.CallTool(ctx, params)
	// Before v1.9.1, the SDK forgets a tool's x-mcp-header when the list changes, until that is listed again.
	if codeOf(err) == mcp.CodeHeaderMismatch {
		if _, listErr := listAll(ctx, r.session); listErr == nil {
			result, err = r.session.CallTool(ctx, params)
		}
	}
	if err != nil {
		return tool.Result{}, r.unanswered(err, hadEnded)
	}
	return r.convert(ctx, result)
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
