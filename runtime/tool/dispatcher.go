package tool

import (
	"cmp"
	"context"
	"strconv"
	"time"
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Dispatcher checks and runs the calls that a model asks for. It is safe for concurrent use.
type Dispatcher struct {
	config
	set    Set
	tools  []registered
	byName map[string]*registered
}

// registered is a tool as one dispatcher runs it.
type registered struct {
	*Definition
	handler  codec.Tools
	caseName string // the name that handler knows
	parts    *parts // nil if handler lists none
	options  wire.Options
	timeout  time.Duration // its own, or the default
	hooked   bool          // middleware or an approval may see its calls
}

// changes reports whether running the tool twice may differ from running it once.
func (t *registered) changes() bool { return t.ReadOnly != Yes && t.Idempotent != Yes }

// NewDispatcher returns a dispatcher for the tools of set.
func NewDispatcher(set Set, opts ...Option) *Dispatcher {
	entries := set.entries()
	d := &Dispatcher{
		config: defaults(),
		set:    set,
		tools:  make([]registered, len(entries)),
		byName: make(map[string]*registered, len(entries)),
	}
	for _, opt := range opts {
		opt(&d.config)
	}
	for i := range entries {
		e, t := &entries[i], &d.tools[i]
		t.Definition = &e.Definition
		t.handler, _ = e.Handler.(codec.Tools)
		t.caseName = t.Name[len(e.Prefix):]
		t.parts = partsOf(e.Handler, t.caseName)
		t.options = wire.Options{MaxDepth: d.maxDepth, Repair: !d.exact, ReadOnly: t.ReadOnly == Yes}
		t.timeout = cmp.Or(t.Timeout, d.timeout)
		t.hooked = t.NeedsApproval || len(d.approveWhen)+len(d.middleware) > 0
		d.byName[t.Name] = t
		for _, alias := range t.Aliases {
			d.byName[alias] = t
		}
	}
	return d
}

// find returns the tool of that name or alias, or nil.
func (d *Dispatcher) find(name string) *registered {
	// Comparing a few names takes less than hashing one.
	const few = 8
	if len(d.tools) <= few {
		for i := range d.tools {
			if d.tools[i].Name == name {
				return &d.tools[i]
			}
		}
	}
	return d.byName[name]
}

// Set returns the tools that the dispatcher was made with.
func (d *Dispatcher) Set() Set { return d.set }

// Definitions returns the tools that the caller of ctx may use, always in the same order.
func (d *Dispatcher) Definitions(ctx context.Context) []Definition {
	definitions := make([]Definition, 0, len(d.tools))
	for _, t := range d.tools {
		if holdsScopes(ctx, t.Scopes) {
			definitions = append(definitions, t.clone())
		}
	}
	return definitions
}

// Dispatch checks a call and runs it. Whatever goes wrong, a panic included, is in the result.
//
// If the call has a timeout, or ctx can be canceled, the tool runs on a goroutine
// of its own, and Dispatch returns when the context ends even if the tool goes
// on. Otherwise the tool runs on the caller's goroutine, which runtime.Goexit then
// ends. The steps before the tool, and middleware, always run on the caller's goroutine.
func (d *Dispatcher) Dispatch(ctx context.Context, call Call) (result Result) {
	a := attempt{Dispatcher: d}
	a.dispatch(ctx, &call, &result)
	return result
}

// attempt is one call on its way through the steps.
type attempt struct {
	*Dispatcher
	id, name string
	calledAs string
	caller   string
	tool     *registered // nil if unknown
	input    string
	args     any
	decoded  bool // the arguments are valid
	repairs  []Repair
	refusal  *Error // why the tool will not run

	pendingID string // of the Pending that is being answered
	approved  bool   // by that Pending
	veto      *Error // refuses a call that its caller may make
	batch     *batch // nil outside DispatchAll
}

func (a *attempt) dispatch(ctx context.Context, call *Call, result *Result) {
	a.id, a.name, a.calledAs, a.caller = call.ID, call.Name, call.Name, call.Caller
	a.admit(ctx, call)
	if len(a.middleware) == 0 {
		a.finish(ctx, result)
	} else {
		*result = a.intercept(ctx)
	}
	a.label(result)
}

func (a *attempt) label(result *Result) {
	result.ID, result.Name, result.Repairs, result.limit = a.id, a.name, a.repairs, a.maxResultBytes
	result.CalledAs = a.calledAs
}

// admit takes the steps that come before middleware: find, check scopes, decode.
func (a *attempt) admit(ctx context.Context, call *Call) {
	t := a.find(call.Name)
	if t == nil {
		a.refusal = a.unknownTool(ctx, call.Name)
		return
	}
	a.tool, a.name = t, t.Name
	switch {
	case !holdsScopes(ctx, t.Scopes):
		// The model may know this tool only by an alias, and must learn no more.
		a.refusal = &Error{Kind: KindDenied, Message: "You do not have permission to use " + call.Name + "."}
	case call.Refusal != nil:
		a.refusal = call.Refusal
	case call.Incomplete:
		a.refusal = t.invalid([]Problem{{Message: "the call is cut off before its end; send the whole call again, shorter if need be"}}, false, nil)
	case len(call.Arguments) > a.maxArgumentBytes:
		a.refusal = t.invalid([]Problem{{Message: "the arguments are " + strconv.Itoa(len(call.Arguments)) +
			" bytes, past the limit of " + strconv.Itoa(a.maxArgumentBytes)}}, false, nil)
	default:
		a.input = t.input(call.Arguments)
		a.decode()
	}
	if a.veto != nil && (a.refusal == nil || a.refusal.Kind != KindDenied) {
		a.refusal = a.veto
	}
}

// input copies the arguments, unless nothing will refer to them once they are
// decoded: no string of a large input does, and only hooks read them again.
func (t *registered) input(arguments []byte) string {
	if len(arguments) > wire.SharedInput && !t.hooked {
		return unsafe.String(&arguments[0], len(arguments))
	}
	return string(arguments)
}

func (a *attempt) decode() {
	defer func() {
		if value := recover(); value != nil {
			a.refusal = crashed(value, false)
		}
	}()
	var report *wire.Report
	if a.args, report = a.tool.read(a.input, wire.NoRewrite); report != nil {
		a.repairs = repairsOf(report)
		if len(report.Problems) > 0 {
			a.args, a.refusal = nil, a.undecodable(a.tool, report)
			return
		}
	}
	a.decoded = true
}

func (t *registered) read(input string, rewrite wire.Rewrite) (args any, report *wire.Report) {
	options := t.options
	options.Rewrite = rewrite
	report = codec.Decode(input, options, func(r *codec.Reader) { args = t.handler.Decode(t.caseName, r) })
	return args, report
}

// finish takes the steps that middleware wraps: inject, Validate, approve, run, encode.
func (a *attempt) finish(ctx context.Context, result *Result) {
	if a.refusal != nil {
		result.Err = a.refusal
		return
	}
	started := false
	defer func() {
		if value := recover(); value != nil {
			*result = Result{Err: crashed(value, started && a.tool.changes())}
		}
	}()
	if result.Err, result.Pending = a.clear(ctx); result.Err != nil {
		return
	}
	started = true
	ctx, reporter := startReporting(ctx, a.id, a.name)
	if reporter != nil {
		defer reporter.close()
	}
	if a.tool.timeout > 0 || ctx.Done() != nil || a.batch != nil {
		*result = a.supervise(ctx)
	} else {
		a.run(ctx, a.tool, a.args, result)
	}
}

// clear returns why the tool must not run on the decoded arguments, or nil.
func (a *attempt) clear(ctx context.Context) (*Error, *Pending) {
	t := a.tool
	if ctx.Err() != nil {
		return t.interrupted(ctx, false), nil
	}
	if err := t.handler.Inject(ctx, t.caseName, a.args); err != nil {
		return a.failed(t, err), nil
	}
	if refusal := a.validate(t, a.args); refusal != nil {
		return refusal, nil
	}
	if t.hooked && !a.approved && a.needsApproval(ctx) {
		if refusal, pending := a.seekApproval(ctx); refusal != nil {
			return refusal, pending
		}
	}
	if ctx.Err() != nil {
		return t.interrupted(ctx, false), nil
	}
	return nil, nil
}
