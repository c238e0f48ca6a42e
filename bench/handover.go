package main

import (
	"context"
	"fmt"

	"github.com/toolgen/toolgen/bench/calls"
	"github.com/toolgen/toolgen/bench/workload"
	"github.com/toolgen/toolgen/runtime/tool"
)

// printHandOver shows how much of a served call any dispatcher pays that returns when its context ends.
// Such a one must run the tool on another goroutine, so the rows with an empty job are the most that it can reach.
func printHandOver(cancelable context.Context, all []contender, workloads []calls.Call) {
	steps := []contender{
		all[standard],
		all[bare],
		{name: "bare, and an empty job on a parked goroutine", call: withEmptyJob(cancelable, all[bare].call, parked(cancelable))},
		{name: "bare, and an empty job on a new goroutine", call: withEmptyJob(cancelable, all[bare].call, func(job func()) { go job() })},
		{name: "served, with no middleware", call: dispatching(cancelable, tool.DefaultTimeout(timeout))},
		all[served],
		{name: "a middleware alone", call: dispatching(context.Background(), tool.Use(pass))},
		all[waiting],
		{name: "encoding/json, on a goroutine under a timeout", call: underTimeout(cancelable, all[standard].call)},
	}
	times := measure(steps, workloads)
	heading(titles("Times faster than encoding/json", workloads)...)
	for s := 1; s < len(steps); s++ {
		cells := []string{steps[s].name}
		for w := range workloads {
			cells = append(cells, fmt.Sprintf("%.2f", speedup(times[w][0], times[w][s])))
		}
		row(cells...)
	}
}

// withEmptyJob waits, before each call, for a job that does nothing. It allocates nothing and sets no timer.
func withEmptyJob(ctx context.Context, call workload.Caller, start func(job func())) workload.Caller {
	finished := make(chan struct{}, 1)
	job := func() { finished <- struct{}{} }
	return func(name string, arguments []byte) ([]byte, error) {
		start(job)
		select {
		case <-finished:
			return call(name, arguments)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// parked runs jobs on one goroutine, until ctx ends.
func parked(ctx context.Context) (start func(job func())) {
	jobs := make(chan func(), 1)
	context.AfterFunc(ctx, func() { close(jobs) })
	go func() {
		for job := range jobs {
			job()
		}
	}()
	return func(job func()) { jobs <- job }
}

// underTimeout is the usual way to bound a call by hand.
func underTimeout(parent context.Context, call workload.Caller) workload.Caller {
	type outcome struct {
		result []byte
		err    error
	}
	return func(name string, arguments []byte) ([]byte, error) {
		ctx, cancel := context.WithTimeout(parent, timeout)
		defer cancel()
		finished := make(chan outcome, 1)
		go func() {
			result, err := call(name, arguments)
			finished <- outcome{result, err}
		}()
		select {
		case o := <-finished:
			return o.result, o.err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
