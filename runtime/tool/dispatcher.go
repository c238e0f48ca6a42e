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
	set     Set
	tools   []preparedTool
	byName  map[string]*preparedTool // aliases too
	running semaphore                // held by each running tool; nil without MaxRunning

	searchTool, callTool *preparedTool // nil without OnDemand
	perCaller            bool          // some tool has scopes or an enumFrom function

	indexOnce sync.Once
	index     *search.Index
}

// preparedTool is a tool with one dispatcher's options applied, so that a call has little left to work out.
type preparedTool struct {
	*Definition
	handler  codec.Tools   // the generated code
	caseName string        // the tool's name in handler's switch, which Prefix and Edit do not change
	guards   *guards       // nil if it has none inside its arguments
	enums    *runtimeEnums // nil if it has no enumFrom
	options  wire.Options  // for decoding its arguments
	timeout  time.Duration // its own, or the default
	stack    stackHint

	writeBound  func(w *codec.Writer, args any) // nil if it has no bound directive
	fixed       string                          // the values of its fixed properties, as a JSON object, or ""
	nilReceiver string                          // the type of its receiver, if that is nil

	listSecrets func(args any, hide func(string)) // nil if it injects no secret

	checksApproval   bool // some or all of its calls need approval
	rereadsArguments bool // a hook, or the hiding of secrets, may decode its arguments again
	needsGoroutine   bool // a timeout or MaxRunning applies, so it cannot run on its caller's goroutine
	needsCallInfo    bool // a hook, an inject function or the tool may ask the context about the call
	isDynamic        bool // it was not generated
	hidden           bool // by OnDemand
	isOutput         bool // it is not a tool, but the structured output that a Schema decodes

	// What is read from the input schema at first use.
	digestOnce, propertiesOnce sync.Once
	digest                     string
	properties                 []string
	closed                     bool
}

func (t *preparedTool) hasBoundValues() bool { return t.writeBound != nil || t.fixed != "" }

// unsafeToRepeat reports whether running the tool twice may differ from running it once.
func (t *preparedTool) unsafeToRepeat() bool { return t.ReadOnly != Yes && t.Idempotent != Yes }

// NewDispatcher returns a dispatcher for the tools of set.
func NewDispatcher(set Set, opts ...Option) *Dispatcher {
	entries := set.entries()
	d := &Dispatcher{
		config: configured(opts),
		set:    set,
		tools:  make([]preparedTool, len(entries)),
		byName: make(map[string]*preparedTool, len(entries)),
	}
	if d.maxRunning > 0 {
		d.running = make(semaphore, d.maxRunning)
	}
	for i := range entries {
		t := &d.tools[i]
		d.prepare(t, &entries[i])
		for _, name := range t.options.Tool.Names {
			d.byName[name] = t
		}
		d.perCaller = d.perCaller || len(t.Scopes) > 0 || t.enums != nil
	}
	if d.hide != nil {
		d.hideTools()
	}
	return d
}

func (c *config) prepare(t *preparedTool, e *entry) {
	t.Definition = &e.Definition
	t.handler, _ = e.Handler.(codec.Tools)
	t.caseName = cmp.Or(e.Case, t.Name)
	t.guards, t.enums = guardsOf(e.Handler, t.caseName), enumsOf(e, t.caseName)
	if binder, ok := e.Handler.(codec.Binder); ok {
		t.writeBound = binder.Bound(t.caseName)
	}
	if receivers, ok := e.Handler.(codec.Receivers); ok {
		t.nilReceiver = receivers.NilReceiver(t.caseName)
	}
	if injector, ok := e.Handler.(codec.SecretInjector); ok {
		t.listSecrets = injector.InjectedSecrets(t.caseName)
	}
	t.isDynamic, t.fixed = e.Dynamic, fixedValues(e.Properties)
	t.timeout = cmp.Or(t.Timeout, c.timeout)
	t.needsGoroutine = t.timeout > 0 || c.maxRunning > 0
	g := cmp.Or(t.guards, &noGuards)
	t.checksApproval = t.NeedsApproval || g.ApprovalWhen || len(c.approveWhen) > 0
	t.rereadsArguments = t.checksApproval || g.Secrets || len(c.middleware) > 0
	reader, ok := e.Handler.(codec.CallReader)
	t.needsCallInfo = t.rereadsArguments || e.Dynamic || e.Properties != nil || ok && reader.ReadsCall(t.caseName)
	t.options = wire.Options{
		MaxDepth: c.maxDepth, MaxDecodedBytes: c.maxDecodedBytes, Repair: !c.exact, ReadOnly: t.ReadOnly == Yes, IsOutput: t.isOutput,
		Borrowed: !t.rereadsArguments, // They are then read in the caller's memory; see setText.
		Tool:     &wire.Tool{Names: t.names(), Ignore: c.ignored, Declared: t.declared}, Properties: e.Properties,
		HasSecrets: g.Secrets, KeepConverted: g.Walk != nil && (g.Validate || g.ApprovalWhen || len(c.approveWhen) > 0),
	}
}

// Set returns the tools that the dispatcher was made with, without those that [OnDemand] adds.
func (d *Dispatcher) Set() Set { return d.set }

// Dispatch checks a call and runs it. Whatever goes wrong, a panic included, is in the result.
//
// With a timeout, [MaxRunning], or a ctx that can be canceled, the tool runs on a goroutine
// of its own, and Dispatch returns when the context ends even if the tool goes
// on. Otherwise the tool runs on the caller's goroutine, which runtime.Goexit then
// ends. It also runs there under [WaitForTools]. The steps before the tool, and middleware, always run on the caller's goroutine.
func (d *Dispatcher) Dispatch(ctx context.Context, call Call) (result Result) {
	c := callState{Dispatcher: d}
	c.findTool(&call)
	c.checkCall(ctx, &call)
	c.complete(ctx, &result)
	return result
}
