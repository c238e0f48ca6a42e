package tool

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// The guards that are chosen by Go type: Validate methods and ApproveWhen. Both apply to the
// arguments and to their parts, which are the tool's parameters and the structs that they embed.

type validator interface{ Validate() error }

// parts walks the parts of one tool's arguments.
type parts struct {
	lister   codec.PartLister
	caseName string

	once      sync.Once
	validated bool // some part has a Validate method
	promoted  bool // that of the arguments is a part's, and runs there
}

// partsOf returns nil for a handler that lists none.
func partsOf(handler any, caseName string) *parts {
	if lister, ok := handler.(codec.PartLister); ok {
		return &parts{lister: lister, caseName: caseName}
	}
	return nil
}

func (p *parts) walk(args any, everyType bool, visit func(path string, value any, validate bool)) {
	if p != nil {
		p.lister.ListParts(p.caseName, args, codec.Parts{Visit: visit, EveryType: everyType})
	}
}

// anyValidated spares most tools a walk on each call.
func (p *parts) anyValidated(args any) bool {
	p.once.Do(func() {
		p.walk(args, true, func(_ string, value any, validate bool) {
			_, has := value.(validator)
			p.validated, p.promoted = p.validated || has && validate, p.promoted || value == args
		})
	})
	return p.validated
}

// validate runs the Validate method of the arguments and of each part, and returns all their problems.
func (d *Dispatcher) validate(t *preparedTool, args any) (refusal *Error) {
	inParts := t.parts != nil && t.parts.anyValidated(args)
	if whole, ok := args.(validator); ok && (!inParts || !t.parts.promoted) {
		if err := whole.Validate(); err != nil {
			refusal = d.validateError(t, err)
		}
	}
	if !inParts || refusal != nil && refusal.Kind != KindInvalidArguments {
		return refusal
	}
	return d.validateParts(t, args, refusal)
}

func (d *Dispatcher) validateParts(t *preparedTool, args any, ofWhole *Error) *Error {
	var (
		problems []Problem
		causes   []error
		other    *Error // of another kind than invalid arguments
	)
	note := func(path string, refusal *Error) {
		if refusal == nil {
			return
		}
		if refusal.Kind != KindInvalidArguments {
			other = refusal
			return
		}
		causes = append(causes, refusal.cause)
		found := refusal.Problems
		if len(found) == 0 {
			found = []Problem{{Message: refusal.Message}}
		}
		for _, problem := range found {
			// A struct's method may have called that of a struct which it embeds.
			if problem.Path = path + problem.Path; !slices.Contains(problems, problem) {
				problems = append(problems, problem)
			}
		}
	}
	note("", ofWhole)
	t.parts.walk(args, false, func(path string, value any, validate bool) {
		if part, ok := value.(validator); ok && validate && other == nil && len(causes) <= wire.MaxProblems {
			if err := part.Validate(); err != nil {
				note(path, d.validateError(t, err))
			}
		}
	})
	if other != nil || problems == nil {
		return other
	}
	return t.invalid(problems, false, errors.Join(causes...))
}

// approvalRule is one use of ApproveWhen.
type approvalRule struct {
	takes     func(value any) bool
	needed    func(ctx context.Context, name string, value any) bool
	everyCall bool   // its type is any
	source    string // where it was written
}

// ApproveWhen makes a call need approval if needed reports true of an A in its arguments.
// It can add approvals, and never removes one.
//
// It applies where the arguments are an A, where a parameter is one or is a pointer, list,
// map or union that holds one, and where any of those embeds one. A is a type or a pointer to
// one, or any to see the whole arguments of every call. [Dispatcher.Check] finds an A that no tool takes.
//
// name is the one that the model sees, so after [Set.Prefix] it differs from the generated constant.
func ApproveWhen[A any](needed func(ctx context.Context, name string, args A) bool) Option {
	_, everyCall := any((*A)(nil)).(*any)
	_, file, line, _ := runtime.Caller(1)
	rule := approvalRule{
		everyCall: everyCall,
		source:    file + ":" + strconv.Itoa(line),
		takes: func(value any) bool {
			_, ok := as[A](value)
			return ok
		},
		needed: func(ctx context.Context, name string, value any) bool {
			// A tool with no arguments has nil, which is not an A, not even any.
			args, ok := as[A](value)
			return (ok || everyCall) && needed(ctx, name, args)
		},
	}
	return func(c *config) { c.approveWhen = append(c.approveWhen, rule) }
}

func as[A any](value any) (a A, ok bool) {
	if pointer, ok := value.(*A); ok {
		return *pointer, true
	}
	a, ok = value.(A)
	return a, ok
}

func (c *callState) needsApproval(ctx context.Context) bool {
	if c.tool.NeedsApproval {
		return true
	}
	for _, rule := range c.approveWhen {
		if rule.needed(ctx, c.name, c.args) || !rule.everyCall && c.tool.parts != nil && rule.neededForPart(ctx, c.tool, c.args) {
			return true
		}
	}
	return false
}

func (r approvalRule) neededForPart(ctx context.Context, t *preparedTool, args any) (needed bool) {
	t.parts.walk(args, false, func(_ string, value any, _ bool) { needed = needed || value != args && r.needed(ctx, t.Name, value) })
	return needed
}

// Check reports each [ApproveWhen] whose type no tool takes, and which so guards nothing. Call it before
// serving, or in a test. It is not part of [NewDispatcher], since one list of options may serve several sets.
func (d *Dispatcher) Check() error {
	unused := slices.DeleteFunc(slices.Clone(d.approveWhen), func(rule approvalRule) bool { return rule.everyCall })
	see := func(_ string, value any, _ bool) {
		unused = slices.DeleteFunc(unused, func(rule approvalRule) bool { return rule.takes(value) })
	}
	for i := 0; i < len(d.tools) && len(unused) > 0; i++ {
		t := &d.tools[i]
		var args any
		codec.Decode("{}", wire.Options{MaxDepth: 1}, func(r *codec.Reader) { args = t.handler.Decode(t.caseName, r) })
		see("", args, false)
		t.parts.walk(args, true, see)
	}
	var errs []error
	for _, rule := range unused {
		errs = append(errs, errors.New("tool: the ApproveWhen at "+rule.source+
			" guards nothing, since no tool takes its type; if one does, run go generate"))
	}
	return errors.Join(errs...)
}
