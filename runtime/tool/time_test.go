package tool_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

// stubborn takes an hour, whatever its context says.
func stubborn(context.Context, any) error {
	time.Sleep(time.Hour)
	return nil
}

func TestDispatchReturnsAtTheDeadline(t *testing.T) {
	for name, c := range map[string]struct {
		after  time.Duration
		effect bool
	}{
		"hurry": {time.Second, true},
		"write": {time.Minute, true},
		"read":  {time.Minute, false},
		"put":   {time.Minute, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			contexts := make(chan context.Context, 1)
			d := running(func(ctx context.Context, args any) error {
				contexts <- ctx
				return stubborn(ctx, args)
			}, tool.DefaultTimeout(time.Minute))
			start := time.Now()
			result := d.Dispatch(ada, call(name, `{"label":"late"}`))
			assert.Equal(t, c.after, time.Since(start), name)
			assert.Error(t, (<-contexts).Err())

			time.Sleep(time.Hour)
			requireKind(t, tool.KindTimeout, result)
			assert.ErrorIs(t, result.Err, context.DeadlineExceeded)
			assert.Equal(t, c.effect, result.Err.MayHaveTakenEffect, name)
			if c.effect {
				assert.Contains(t, result.Text(), "may have taken effect")
			} else {
				assert.Equal(t, name+" timed out.", result.Text())
			}
		})
	}
}

func TestThereIsNoTimeoutByDefault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.Nil(t, running(stubborn).Dispatch(ada, call("write", "")).Err)
	})
}

// The tool and Dispatch wake together, so one try would not show which of them decides.
func TestWhatAToolReturnsAfterItsContextEndsIsDropped(t *testing.T) {
	for _, late := range []error{nil, errors.New("connection closed")} {
		for range 200 {
			ctx, cancel := context.WithCancel(ada)
			result := running(func(context.Context, any) error { cancel(); return late }).Dispatch(ctx, call("write", ""))
			requireKind(t, tool.KindCanceled, result)
			assert.True(t, result.Err.MayHaveTakenEffect)
		}
	}
}

func TestCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hungUp := errors.New("hung up")
		ctx, cancel := context.WithCancelCause(ada)
		time.AfterFunc(time.Second, func() { cancel(hungUp) })
		result := running(stubborn).Dispatch(ctx, call("write", ""))
		requireKind(t, tool.KindCanceled, result)
		assert.ErrorIs(t, result.Err, context.Canceled)
		assert.ErrorIs(t, result.Err, hungUp)
		assert.True(t, result.Err.MayHaveTakenEffect)

		s := newSpy()
		assert.Equal(t, "write was canceled before it ran.", s.Dispatch(ctx, call("write", "")).Text())
		time.Sleep(time.Hour)
		assert.Empty(t, s.runs)
	})
}

func TestAToolsOwnDeadlineIsAFailure(t *testing.T) {
	requireKind(t, tool.KindFailed, failing(context.DeadlineExceeded).Dispatch(ada, call("hurry", "")))
}
