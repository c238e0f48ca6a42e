package tool

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/toolgen/toolgen/internal/rt/search"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Dispatcher checks and runs the calls that a model asks for. It is safe for concurrent use.
type Dispatcher struct {
	config
	set    Set
	tools  []registered
	byName map[string]*registered
	places chan struct{} // one element for each running tool; nil without MaxRunning

	searchTool, callTool *registered // nil without OnDemand
	hiddenCount          int

	indexOnce sync.Once
	index     *search.Index
}

// registered is a tool as one dispatcher runs it.
type registered struct {
	*Definition
	handler  codec.Tools
	caseName string        // the name that handler knows
	parts    *parts        // nil if handler lists none
	enums    *runtimeEnums // nil if it has no enumFrom
	options  wire.Options
	timeout  time.Duration // its own, or the default
	hooked   bool          // middleware or an approval may see its calls
	stack    stackHint

	supervised bool // it runs on a goroutine of its own, whatever the context
	hidden     bool // by OnDemand
	isAnswer   bool // it stands for the type of a Schema

	// What is read from the input schema at first use.
	digestOnce, propertiesOnce sync.Once
	digest                     string
	properties                 []string
	closed                     bool
}

// changes reports whether running the tool twice may differ from running it once.
func (t *registered) changes() bool { return t.ReadOnly != Yes && t.Idempotent != Yes }

// NewDispatcher returns a dispatcher for the tools of set.
func NewDispatcher(set Set, opts ...Option) *Dispatcher {
	entries := set.entries()
	d := &Dispatcher{
		config: configured(opts),
		set:    set,
		tools:  make([]registered, len(entries)),
		byName: make(map[string]*registered, len(entries)),
	}
	if d.maxRunning > 0 {
		d.places = make(chan struct{}, d.maxRunning)
	}
	for i := range entries {
		d.prepare(&d.tools[i], &entries[i])
		for _, name := range d.tools[i].options.Tool.Names {
			d.byName[name] = &d.tools[i]
		}
	}
	if d.hide != nil {
		d.hideTools()
	}
	return d
}

// prepare fills in t, so that a call has little left to work out.
func (c *config) prepare(t *registered, e *entry) {
	t.Definition = &e.Definition
	t.handler, _ = e.Handler.(codec.Tools)
	t.caseName = cmp.Or(e.Case, t.Name)
	t.parts, t.enums = partsOf(e.Handler, t.caseName), enumsOf(e.Handler, t.caseName)
	t.options = wire.Options{
		MaxDepth: c.maxDepth, MaxDecodedBytes: c.maxDecodedBytes, Repair: !c.exact, ReadOnly: t.ReadOnly == Yes,
		Tool: &wire.Tool{Names: t.names(), Ignore: c.ignored, Declared: t.declared},
	}
	t.timeout = cmp.Or(t.Timeout, c.timeout)
	t.supervised = t.timeout > 0 || c.maxRunning > 0
	t.hooked = t.NeedsApproval || len(c.approveWhen)+len(c.middleware) > 0
	t.options.Borrowed = !t.hooked // Only a hook reads the arguments again.
}

// find returns the tool of that name or alias, or nil.
func (d *Dispatcher) find(name string) *registered {
	// Comparing a few names takes less than hashing one.
	const few = 8
	if tools := d.tools; len(tools) <= few {
		for i := range tools {
			if t := &tools[i]; t.Name == name {
				return t
			}
		}
	}
	return d.byName[name]
}

// Set returns the tools that the dispatcher was made with, without those that [OnDemand] adds.
func (d *Dispatcher) Set() Set { return d.set }

// Dispatch checks a call and runs it. Whatever goes wrong, a panic included, is in the result.
//
// With a timeout, [MaxRunning], or a ctx that can be canceled, the tool runs on a goroutine
// of its own, and Dispatch returns when the context ends even if the tool goes
// on. Otherwise the tool runs on the caller's goroutine, which runtime.Goexit then
// ends. The steps before the tool, and middleware, always run on the caller's goroutine.
func (d *Dispatcher) Dispatch(ctx context.Context, call Call) (result Result) {
	a := attempt{Dispatcher: d}
	a.identify(&call)
	a.admit(ctx, &call)
	a.conclude(ctx, &result)
	return result
}
