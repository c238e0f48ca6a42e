package tool

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

// CallID returns the ID of the [Call] that ctx belongs to, which may be empty and need not be unique.
// Name it in an inject directive, or call it from an inject function, a [Dynamic] tool, or the package of a generated
// one. In a helper of another package it may give "", so pass the ID to that. Middleware has [Invocation.ID] instead.
func CallID(ctx context.Context) string {
	if c, ok := ctx.Value(callKey{}).(*callContext); ok {
		return c.id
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
	if c, ok := ctx.Value(callKey{}).(*callContext); ok {
		return c.key.String()
	}
	return randomKey().String() // Nothing can retry or resume this call, or it would have a callContext.
}

type callKey struct{}

// callContext is the context of a call's inject functions and tool.
type callContext struct {
	context.Context
	id    string
	key   idempotencyKey
	added *[]wire.AddedValue // nil unless the tool has added properties
}

// Value hides the reviewer, who has not reviewed any call that the tool makes. The reviewer is then "" and not nil.
// That tells withCallContext, in a dispatcher that the tool uses, that there is an outer call's key and properties to hide.
func (c *callContext) Value(key any) any {
	switch key.(type) {
	case callKey:
		return c
	case reviewerKey:
		return ""
	}
	return c.Context.Value(key)
}

// middlewareContext gives middleware the added properties. It does not hide the reviewer.
type middlewareContext struct{ callContext }

func (m *middlewareContext) Value(key any) any {
	if _, ok := key.(reviewerKey); ok {
		return Reviewer(m.Context)
	}
	return m.callContext.Value(key)
}

// withMiddlewareContext adds a middlewareContext, if there are properties to give, or may be an outer call's to hide.
func (c *callState) withMiddlewareContext(ctx context.Context) context.Context {
	if c.added == nil && ctx.Value(reviewerKey{}) == nil {
		return ctx
	}
	return &middlewareContext{callContext{Context: ctx, key: c.key, added: c.added}}
}

// withCallContext adds a callContext. It saves that allocation if nothing will ask for it, and there is no reviewer or outer call to hide.
func (c *callState) withCallContext(ctx context.Context) context.Context {
	if !c.tool.readsCall && !c.tool.rereadsArguments && c.batch == nil && c.added == nil && c.key.isZero() && ctx.Value(reviewerKey{}) == nil {
		return ctx
	}
	c.ensureKey()
	if c.contexts == nil {
		c.contexts = new(contextMemory)
	}
	own := &c.contexts.call
	own.Context, own.id, own.key, own.added = ctx, c.id, c.key, c.added
	return own
}

func (c *callState) ensureKey() {
	if c.key.isZero() {
		c.key = randomKey()
	}
}

// idempotencyKey is one that was given, or a random one. Few calls use theirs, so it becomes text only on demand.
type idempotencyKey struct {
	given  string
	random [2]uint64
}

func randomKey() idempotencyKey {
	return idempotencyKey{random: [2]uint64{rand.Uint64() | 1, rand.Uint64()}} // crypto/rand imports reflect.
}

func (k idempotencyKey) isZero() bool { return k.given == "" && k.random[0] == 0 }

// String gives what a Store takes as a record's ID.
func (k idempotencyKey) String() string {
	const longest = 128
	switch {
	case k.given == "":
		return strconv.FormatUint(k.random[0], 36) + "-" + strconv.FormatUint(k.random[1], 36)
	case len(k.given) > longest || strings.ContainsFunc(k.given, func(c rune) bool { return c < ' ' || c > '~' }):
		return digest(k.given)
	}
	return k.given
}
