package tool

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/wire"
)

// CallID returns the ID of the [Call] that ctx belongs to, which may be empty and need not be unique.
// Name it in an inject directive, or call it from an inject function, a [Dynamic] tool, or the package of a generated
// one. In a helper of another package it may give "", so pass the ID to that. Middleware has [Invocation.ID] instead.
func CallID(ctx context.Context) string {
	if call := valuesOf(ctx).call; call != nil {
		return call.id
	}
	return ""
}

// IdempotencyKey returns a key for the call that ctx belongs to, to hand to a service that drops repeated
// requests. Name it in an inject directive, or call it where you could call [CallID]. Elsewhere
// it may give another key each time that it is asked.
//
// It is never empty, and differs between calls whatever their IDs. It is the same for each retry by
// middleware, and for each [Dispatcher.Resume] of a [Pending], whose ID it is. See also [Call].
func IdempotencyKey(ctx context.Context) string {
	if call := valuesOf(ctx).call; call != nil {
		return call.key()
	}
	return randomKey() // Either nothing can retry or resume this call, or ctx is not a tool's.
}

// callInfo is what a context tells of its call. All the call's tries share one.
type callInfo struct {
	id, givenKey string
	madeKey      atomic.Pointer[string] // Few calls use their key, so it is made on demand.
	decoding     *wire.Report           // has the values of added properties; may be nil
	firstContext valuesContext          // of the first try; kept here to save an allocation
}

// key returns the idempotency key, in a form that a Store takes as a record's ID.
func (i *callInfo) key() string {
	const longest = 128
	switch {
	case i.givenKey == "":
		i.madeKey.CompareAndSwap(nil, new(randomKey()))
		return *i.madeKey.Load()
	case len(i.givenKey) > longest || strings.ContainsFunc(i.givenKey, func(c rune) bool { return c < ' ' || c > '~' }):
		return digest(i.givenKey)
	}
	return i.givenKey
}

func randomKey() string {
	return strconv.FormatUint(rand.Uint64(), 36) + "-" + strconv.FormatUint(rand.Uint64(), 36) // crypto/rand imports reflect.
}

// withMiddlewareContext gives middleware the call if it has added properties or a given key, or if it must hide an outer call.
func (c *callState) withMiddlewareContext(ctx context.Context) context.Context {
	if values := valuesOf(ctx); c.decoding != nil && c.decoding.Added != nil || c.givenKey != "" || values.call != nil {
		return &valuesContext{ctx, contextValues{values.reviewer, values.progress, c.info}}
	}
	return ctx
}

// withCallContext returns the context of a call's inject functions and tool. It hides an outer call, and the reviewer,
// who has not reviewed any call that the tool makes. It saves the allocation if there is nothing to hide, and nothing will ask.
func (c *callState) withCallContext(ctx context.Context) context.Context {
	outer := valuesOf(ctx)
	c.hasListener = outer.progress != nil
	if !c.tool.needsCallInfo && c.batch == nil && c.givenKey == "" && outer.call == nil && outer.reviewer == nil {
		return ctx
	}
	if c.info == nil {
		c.keepInfoIn(new(callInfo))
	}
	own := &c.info.firstContext
	if c.isRetry {
		own = new(valuesContext)
	}
	own.Context, own.progress, own.call = ctx, outer.progress, c.info
	return own
}

func (c *callState) keepInfoIn(info *callInfo) {
	info.id, info.givenKey, info.decoding, c.info = c.id, c.givenKey, c.decoding, info
}
