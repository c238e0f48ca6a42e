package tool_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestOneOfManyResumesRuns(t *testing.T) {
	var (
		runs, denials atomic.Int32
		all           sync.WaitGroup
	)
	p := pendingRefund(t)
	for range 20 {
		all.Go(func() {
			d := running(func(context.Context, any) error { runs.Add(1); return nil }, tool.SingleUse(nil))
			if kindOf(d.Resume(ada, p)) == tool.KindDenied {
				denials.Add(1)
			}
		})
	}
	all.Wait()
	assert.Equal(t, []int32{1, 19}, []int32{runs.Load(), denials.Load()})
}

func TestTheFirstAnswerStands(t *testing.T) {
	const answered = "This call of refund was already answered, and the first answer stands."
	ended, cancel := context.WithCancel(ada)
	cancel()
	s := newSpy(tool.SingleUse(nil))
	for _, decline := range []func(tool.Pending){
		func(p tool.Pending) { s.Decline(ada, p, "") },
		func(p tool.Pending) { s.Decline(as("boss"), p, "") },
		func(p tool.Pending) { s.Decline(ended, p, "") },
		func(p tool.Pending) { tool.NewDispatcher(tool.Set{}, tool.SingleUse(nil)).Decline(ada, p, "") },
	} {
		p := pendingRefund(t)
		decline(p)
		assert.Equal(t, answered, s.Resume(ada, p).Text())
	}
	assert.Empty(t, s.runs)

	p := pendingRefund(t)
	require.Nil(t, s.Resume(ada, p).Err)
	assert.Equal(t, answered, s.Decline(ada, p, "").Text(), "it must not say that the call did not run")
}

func TestAnAnswerThatCannotCountSpendsNothing(t *testing.T) {
	s := newSpy(always, tool.SingleUse(nil))
	p := pendingOf(auditor, t, s.Dispatcher, "audit_books", "")
	changed, eve := p, tool.WithPrincipal(auditor, "eve")
	changed.Arguments = `{"label":"x"}`
	ended, cancel := context.WithCancel(auditor)
	cancel()
	for _, result := range []tool.Result{
		s.Resume(eve, p), s.Resume(auditor, changed), s.Decline(auditor, changed, ""), s.Resume(ada, p), s.Resume(ended, p),
		tool.NewDispatcher(echo(t, tool.Definition{Name: "audit_books"}), tool.SingleUse(nil)).Resume(auditor, p),
	} {
		require.NotNil(t, result.Err)
	}
	assert.Contains(t, s.Decline(auditor, changed, "no").Text(), "was changed")
	assert.Nil(t, s.Resume(auditor, p).Err)
}

func TestAStoreThatFailsDenies(t *testing.T) {
	down, p := errors.New("secret address"), pendingRefund(t)
	s := newSpy(cached, tool.SingleUse(func(_ context.Context, id string, expires time.Time) (bool, error) {
		assert.Equal(t, []any{p.ID, p.Expires}, []any{id, expires})
		return true, down
	}))
	for _, result := range []tool.Result{s.Resume(ada, p), s.Decline(ada, p, "")} {
		requireKind(t, tool.KindDenied, result)
		assert.ErrorIs(t, result.Err, down)
		assert.NotContains(t, result.Text(), "secret")
	}
	s = newSpy(tool.SingleUse(func(context.Context, string, time.Time) (bool, error) { panic("no connection") }))
	requireKind(t, tool.KindPanic, s.Resume(ada, p))
	assert.Empty(t, s.runs)
}

func TestAPendingThatExpiresWhileItIsClaimedIsDenied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(nil, tool.SingleUse(func(context.Context, string, time.Time) (bool, error) {
			time.Sleep(time.Hour)
			return true, nil
		}))
		assert.Contains(t, d.Resume(ada, pendingRefund(t)).Text(), "expired")
	})
}
