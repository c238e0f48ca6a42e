package tool

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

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
// It does not apply in the ordinary fields of a struct: an approvalWhen directive on the type does.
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

// needsApproval asks every approvalWhen function, even once one has said yes, since an error from any refuses the call.
func (c *callState) needsApproval(ctx context.Context) (bool, error) {
	g, needed := c.tool.guards, c.tool.NeedsApproval
	if g != nil && g.ApprovalWhen {
		walk := wire.Walk{Context: ctx}
		g.walk(&walk, c.args, c.decoding)
		if walk.Err != nil {
			return false, walk.Err
		}
		needed = needed || walk.NeedsApproval
	}
	for _, rule := range c.approveWhen {
		needed = needed || rule.needed(ctx, c.name, c.args) || !rule.everyCall && g != nil && rule.neededInside(ctx, c.tool, c.args, c.decoding)
	}
	return needed, nil
}

func (r approvalRule) neededInside(ctx context.Context, t *preparedTool, args any, report *wire.Report) bool {
	w, needed := new(wire.Walk), r.needed
	w.Match = func(value any) { w.NeedsApproval = w.NeedsApproval || value != args && needed(ctx, t.Name, value) }
	t.guards.walk(w, args, report)
	return w.NeedsApproval
}

// Check reports each [ApproveWhen] whose type no tool takes, and which so guards nothing, and each nil
// receiver that a generated constructor was given. Call it before serving, or in a test. It is not part of
// [NewDispatcher], since one list of options may serve several sets, and listing tools needs no receiver.
func (d *Dispatcher) Check() error {
	unused := slices.DeleteFunc(slices.Clone(d.approveWhen), func(rule approvalRule) bool { return rule.everyCall })
	see := func(value any) {
		unused = slices.DeleteFunc(unused, func(rule approvalRule) bool { return rule.takes(value) })
	}
	for i := 0; i < len(d.tools) && len(unused) > 0; i++ {
		t := &d.tools[i]
		var args any
		codec.Decode("{}", wire.Options{MaxDepth: 1}, func(r *codec.Reader) { args = t.handler.Decode(t.caseName, r) })
		see(args)
		if t.guards != nil {
			t.guards.eachType(args, see)
		}
	}
	var nilReceivers []string
	for i := range d.tools {
		if name := d.tools[i].nilReceiver; name != "" {
			nilReceivers = lists.AppendNew(nilReceivers, name)
		}
	}
	errs := lists.Map(nilReceivers, nilReceiverError)
	for _, rule := range unused {
		errs = append(errs, errors.New("tool: the ApproveWhen at "+rule.source+
			" guards nothing, since no tool takes its type; if one does, run go generate"))
	}
	return errors.Join(errs...)
}
