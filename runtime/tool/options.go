package tool

import (
	"time"

	"github.com/toolgen/toolgen/internal/wire"
)

// Option configures a [Dispatcher]. An option that takes a number panics if it is not above 0.
type Option func(*config)

type config struct {
	exact, maskErrors bool
	maxArgumentBytes  int
	maxDepth          int
	maxResultBytes    int
	concurrency       int
	timeout           time.Duration
	approvalTTL       time.Duration
	fallback          wire.Fallback
	middleware        []Middleware
	approver          Approver
	approveWhen       []approvalRule
}

func defaults() config {
	return config{maxArgumentBytes: 16 << 20, maxDepth: wire.DefaultMaxDepth, concurrency: 8, approvalTTL: time.Hour}
}

func positive[T int | time.Duration](option string, n T) T {
	if n <= 0 {
		panic("tool: " + option + " needs a value above 0")
	}
	return n
}

// Exact turns repairs off, so that a call is accepted when its schema accepts it.
// Even so, no arguments are an empty object, and null for an optional property is
// absent; a repeated key, broken Unicode, and what the Go type cannot hold are refused.
func Exact() Option { return func(c *config) { c.exact = true } }

// MaskErrors keeps the text of the application's errors from the model, except
// for those made by [Fail] and [Invalid]. [Error.Unwrap] still gives the cause.
func MaskErrors() Option { return func(c *config) { c.maskErrors = true } }

// MaxArgumentBytes refuses arguments of more than n bytes. The default is 16 MiB.
func MaxArgumentBytes(n int) Option {
	return func(c *config) { c.maxArgumentBytes = positive("MaxArgumentBytes", n) }
}

// MaxDepth refuses arguments that nest more than n levels. The default is 128.
// Past 10,000, which is what a goroutine's stack safely holds, n counts as 10,000.
func MaxDepth(n int) Option {
	return func(c *config) { c.maxDepth = min(positive("MaxDepth", n), 10_000) }
}

// MaxResultBytes cuts [Result.Text] to n bytes, at a character's boundary, with a
// notice that it did. The notice takes about 40 bytes, which count towards n
// unless n is smaller. By default nothing is cut.
func MaxResultBytes(n int) Option {
	return func(c *config) { c.maxResultBytes = positive("MaxResultBytes", n) }
}

// DefaultTimeout bounds the run of each tool that has no timeout of its own. By default there is none.
func DefaultTimeout(d time.Duration) Option {
	return func(c *config) { c.timeout = positive("DefaultTimeout", d) }
}

// Concurrency is how many read-only calls [Dispatcher.DispatchAll] runs at once. The default is 8.
func Concurrency(n int) Option {
	return func(c *config) { c.concurrency = positive("Concurrency", n) }
}

// Fallback encodes a value in an `any` of a result, if its type has no generated
// encoder. Give it json.Marshal, which knows nothing of omit directives.
func Fallback(marshal func(value any) ([]byte, error)) Option {
	return func(c *config) { c.fallback = marshal }
}
