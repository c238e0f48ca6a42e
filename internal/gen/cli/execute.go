package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/gen/build"
)

const (
	firstProgress = 2 * time.Second
	nextProgress  = 10 * time.Second
	// timeToStop is for the go command, which a signal is passed on to. Other work need not be waited for.
	timeToStop = 2 * time.Second
)

// execute runs a command, and writes its files and its output only if it was not interrupted.
func (in *invocation) execute(ctx context.Context, c command) (gen.Findings, error) {
	var (
		output   bytes.Buffer
		findings gen.Findings
		err      error
		loaded   atomic.Bool
	)
	buffered, done := *in, make(chan struct{})
	buffered.stdout = &output
	go func() {
		defer close(done)
		findings, err = c.run(build.OnLoaded(ctx, func() { loaded.Store(true) }), &buffered)
	}()
	progress := io.Discard
	if isTerminal(in.stderr) {
		progress = in.stderr
	}
	wait(ctx, done, &loaded, progress)
	if ctx.Err() != nil {
		return nil, fmt.Errorf("stopped, and wrote nothing: %w", context.Cause(ctx))
	}
	if err == nil {
		err = writeFiles(buffered.files)
	}
	if err == nil {
		_, err = output.WriteTo(in.stdout)
	}
	return findings, err
}

// wait returns when the work is done or interrupted, and says from time to time what is taking so long.
func wait(ctx context.Context, done <-chan struct{}, loaded *atomic.Bool, progress io.Writer) {
	start := time.Now()
	for pause := firstProgress; ; pause = nextProgress {
		select {
		case <-done:
			return
		case <-time.After(pause):
			doing := "loading packages, and compiling the imports that are not in Go's build cache"
			if loaded.Load() {
				doing = "working on the tools"
			}
			fmt.Fprintf(progress, "toolgen: still %s (%s)\n", doing, time.Since(start).Round(time.Second))
		case <-ctx.Done():
			select {
			case <-done:
			case <-time.After(timeToStop):
			}
			return
		}
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
