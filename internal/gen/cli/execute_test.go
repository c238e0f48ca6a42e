package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/build"
)

func TestAnInterruptAfterLoadingWritesNothing(t *testing.T) {
	inModule(t)
	for _, name := range []string{"generate", "check", "docs"} {
		for _, early := range []bool{true, false} {
			ctx, interrupt := context.WithCancel(t.Context())
			c, _ := findCommand(name)
			var out strings.Builder
			in := &invocation{stdout: &out, stderr: &out}
			_, err := in.execute(ctx, command{run: func(ctx context.Context, in *invocation) (gen.Findings, error) {
				defer interrupt()
				if early {
					ctx = build.OnLoaded(ctx, interrupt)
				}
				return c.run(ctx, in)
			}})
			require.ErrorIs(t, err, context.Canceled, name)
			assert.Empty(t, out.String(), name)
			assert.NoFileExists(t, "tools_gen.go", name)
		}
	}
}

func TestAnInterruptDoesNotWaitForLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		interrupt()
		start := time.Now()
		wait(ctx, nil, new(atomic.Bool), io.Discard)
		assert.Equal(t, timeToStop, time.Since(start))
	})
}

func TestOnlyALongWaitShowsProgress(t *testing.T) {
	for takes, want := range map[time.Duration]string{
		time.Second:      `^$`,
		15 * time.Second: `^toolgen: still loading .* \(2s\)\ntoolgen: still working on the tools \(12s\)\n$`,
	} {
		synctest.Test(t, func(t *testing.T) {
			var progress strings.Builder
			var loaded atomic.Bool
			done := make(chan struct{})
			time.AfterFunc(takes/2, func() { loaded.Store(true) })
			time.AfterFunc(takes, func() { close(done) })
			wait(t.Context(), done, &loaded, &progress)
			assert.Regexp(t, want, progress.String())
		})
	}
}

func TestALogGetsNoProgress(t *testing.T) {
	log, err := os.CreateTemp(t.TempDir(), "")
	require.NoError(t, err)
	defer log.Close()
	synctest.Test(t, func(t *testing.T) {
		in := &invocation{stdout: log, stderr: log}
		_, err := in.execute(t.Context(), command{run: func(context.Context, *invocation) (gen.Findings, error) {
			time.Sleep(time.Minute)
			return nil, nil
		}})
		require.NoError(t, err)
	})
	written, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	assert.Empty(t, written)
}
