package tool

import (
	"cmp"
	"context"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
)

// Option configures a [Dispatcher]; some apply to [Schema.Decode] too.
// An option that takes a number panics if it is not above 0.
type Option func(*config)

type config struct {
	exact, haltOnFailure bool
	maskErrors           masking
	ignored              []string
	maxDecodedBytes      int
	maxEncodedBytes      int
	maxRunning           int
	claim                func(ctx context.Context, id string, expires time.Time) (first bool, err error)
	maxArgumentBytes     int
	maxDepth             int
	maxResultBytes       int
	fitBytes             int
	hide                 func(Definition) bool
	concurrency          int
	timeout              time.Duration
	approvalTTL          time.Duration
	fallback             wire.Fallback
	middleware           []Middleware
	approver             Approver
	store                Store
	resumeCompatible     bool
	waitForTools         bool
	approveWhen          []approvalRule
}

func configured(opts []Option) config {
	c := config{
		maxArgumentBytes: 16 << 20, maxDecodedBytes: wire.DefaultMaxDecodedBytes, maxEncodedBytes: wire.DefaultMaxEncodedBytes,
		maxDepth: wire.DefaultMaxDepth, concurrency: 8, approvalTTL: time.Hour,
	}
	for _, opt := range opts {
		opt(&c)
	}
	if c.store != nil {
		c.claim = nil
	}
	return c
}

func positive[T int | time.Duration](option string, n T) T {
	if n <= 0 {
		panic("tool: " + option + " needs a value above 0")
	}
	return n
}

// Exact turns repairs off, so that a call is accepted when its schema accepts it.
// Even so, empty arguments are read as {}, and null for an optional property as absent;
// and a repeated key, broken Unicode, and a value that the Go type cannot hold are refused.
func Exact() Option { return func(c *config) { c.exact = true } }

// IgnoreProperties drops these top-level properties from the calls of each tool that does not
// declare them. It is for a client that adds keys of its own to every call. Each drop is a
// repair, so it is listed, and [Exact] turns it off.
func IgnoreProperties(names ...string) Option {
	return func(c *config) { c.ignored = append(c.ignored, names...) }
}

// MaskErrors keeps the text of the application's errors from the model, except
// for those made by [Fail] and [Invalid]. [Error.Unwrap] still gives the cause.
func MaskErrors() Option { return func(c *config) { c.maskErrors = true } }

// MaxArgumentBytes refuses arguments of more than n bytes. The default is 16 MiB.
func MaxArgumentBytes(n int) Option {
	return func(c *config) { c.maxArgumentBytes = positive("MaxArgumentBytes", n) }
}

// MaxDecodedBytes refuses arguments that take more than n bytes of memory once they are
// decoded and their defaults are filled in. The default is 128 MiB.
func MaxDecodedBytes(n int) Option {
	return func(c *config) { c.maxDecodedBytes = positive("MaxDecodedBytes", n) }
}

// MaxEncodedBytes fails a call whose result is more than n bytes of JSON. The default is 256 MiB.
func MaxEncodedBytes(n int) Option {
	return func(c *config) { c.maxEncodedBytes = positive("MaxEncodedBytes", n) }
}

// MaxRunning lets at most n tools run at once, counting those that go on after their
// timeout. A call waits for a free slot, and the wait counts towards its timeout. A tool
// that calls its own dispatcher needs a second slot. By default there is no limit.
func MaxRunning(n int) Option {
	return func(c *config) { c.maxRunning = positive("MaxRunning", n) }
}

// deepest is how many levels of JSON a goroutine's stack safely holds.
const deepest = 10_000

// MaxDepth refuses arguments that nest more than n levels. The default is 128.
// Past 10,000, which is what a goroutine's stack safely holds, n counts as 10,000.
func MaxDepth(n int) Option {
	return func(c *config) { c.maxDepth = min(positive("MaxDepth", n), deepest) }
}

// MaxResultBytes cuts [Result.Text], and all the text and text files of [Result.Content], to n bytes, at a character's boundary, with a
// notice that it did. The notice takes about 40 bytes, which count towards n unless n is smaller.
// An error loses its middle, and any other text its end.
// By default nothing is cut. To cut JSON so that it stays valid, use [FitResults].
func MaxResultBytes(n int) Option {
	return func(c *config) { c.maxResultBytes = positive("MaxResultBytes", n) }
}

// DefaultTimeout bounds the run of each tool that has no timeout of its own. By default there is none.
func DefaultTimeout(d time.Duration) Option {
	return func(c *config) { c.timeout = positive("DefaultTimeout", d) }
}

// WaitForTools makes [Dispatcher.Dispatch] run the tool on the caller's goroutine, and wait for it. A timeout or a cancellation
// only ends the tool's context, as in net/http, so no tool runs on unseen, and a result that comes late is still returned.
// It is also the fastest way to serve a call. But a tool that ignores its context then holds its caller for as long as it likes.
//
// If the tool returns its context's error, that is [KindTimeout] or [KindCanceled], as it is without this option.
func WaitForTools() Option { return func(c *config) { c.waitForTools = true } }

// Concurrency is how many read-only calls [Dispatcher.DispatchAll] runs at once. The default is 8.
func Concurrency(n int) Option {
	return func(c *config) { c.concurrency = positive("Concurrency", n) }
}

// Fallback encodes a value in an `any` of a result, if its type has no generated
// encoder. Give it json.Marshal, which knows nothing of omit directives.
func Fallback(marshal func(value any) ([]byte, error)) Option {
	return func(c *config) { c.fallback = marshal }
}

// resultBudget returns the most bytes that the text of a JSON result may take, or 0 for any number.
func (c *config) resultBudget() int {
	return min(cmp.Or(c.fitBytes, c.maxResultBytes), cmp.Or(c.maxResultBytes, c.fitBytes))
}
