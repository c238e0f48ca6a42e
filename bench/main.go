// Command bench times one call, from argument bytes to result bytes, beside its peers, and prints Markdown tables.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bytedance/sonic"

	"github.com/toolgen/toolgen/bench/calls"
	"github.com/toolgen/toolgen/bench/workload"
)

var (
	rounds = flag.Int("rounds", 15, "how many times each contender takes its turn")
	turn   = flag.Duration("turn", 100*time.Millisecond, "how long one turn lasts")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	all, err := contenders(ctx)
	if err != nil {
		return err
	}
	workloads, err := calls.All()
	if err != nil {
		return err
	}
	for _, call := range workloads {
		if err := agree(all, call); err != nil {
			return err
		}
	}
	fmt.Printf("%s, %s/%s, %d cores; sonic's own code in use: %t\n", runtime.Version(), runtime.GOOS, runtime.GOARCH,
		runtime.NumCPU(), sonic.APIKind == sonic.UseSonicJSON)

	// Each round gives every contender a turn, so that a slow minute falls on all alike.
	times := make([][][]float64, len(workloads))
	for w, call := range workloads {
		times[w] = make([][]float64, len(all))
		for round := range max(1, *rounds) {
			for i := range all {
				c := (i + round) % len(all)
				times[w][c] = append(times[w][c], timePerCall(all[c].call, call))
			}
		}
	}
	printTimes(all, workloads, times)
	printFloors(all[ours].call, workloads, times)
	printThroughput(all[ours].call, workloads)
	return nil
}

// timePerCall runs one turn, and returns nanoseconds.
func timePerCall(caller workload.Caller, call calls.Call) float64 {
	runtime.GC() // Nobody pays for the garbage of the turn before.
	return repeat(caller, call, time.Now().Add(*turn))
}

// repeat calls until the deadline, and returns the mean time in nanoseconds.
func repeat(caller workload.Caller, call calls.Call, deadline time.Time) float64 {
	start, n := time.Now(), 0
	for batch := 1; time.Now().Before(deadline) || n == 0; batch = max(1, n/8) {
		for range batch {
			_, _ = caller(call.Name, call.Arguments[n%len(call.Arguments)]) // agree has checked the results.
			n++
		}
	}
	return float64(time.Since(start)) / float64(n)
}

func allocations(caller workload.Caller, call calls.Call) float64 {
	const runs = 200
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for n := range runs {
		_, _ = caller(call.Name, call.Arguments[n%len(call.Arguments)])
	}
	runtime.ReadMemStats(&after)
	return float64((after.Mallocs - before.Mallocs) / runs)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// speedup is the median, over the rounds, of how many times longer the peer took.
func speedup(peer, own []float64) float64 {
	ratios := make([]float64, len(own))
	for i := range own {
		ratios[i] = peer[i] / own[i]
	}
	return median(ratios)
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func heading(cells ...string) {
	fmt.Println()
	row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func printTimes(all []contender, workloads []calls.Call, times [][][]float64) {
	titles := []string{"µs a call (allocations)"}
	for _, call := range workloads {
		titles = append(titles, call.Title)
	}
	heading(titles...)
	for c, contender := range all {
		cells := []string{contender.name}
		for w, call := range workloads {
			cells = append(cells, fmt.Sprintf("%.2f (%.0f)", median(times[w][c])/1000, allocations(contender.call, call)))
		}
		row(cells...)
	}
}

func printFloors(own workload.Caller, workloads []calls.Call, times [][][]float64) {
	heading("Times faster than (floor)", "encoding/json", "MCP Go SDK", "sonic", "Allocations (most)")
	judged := func(value string, limit float64, holds bool) string {
		switch {
		case limit == 0:
			return value
		case holds:
			return fmt.Sprintf("%s (%g)", value, limit)
		}
		return fmt.Sprintf("%s (%g, MISSED)", value, limit)
	}
	for w, call := range workloads {
		over := func(peer int, floor float64) string {
			ratio := speedup(times[w][peer], times[w][ours])
			return judged(fmt.Sprintf("%.2f", ratio), floor, ratio >= floor)
		}
		made := allocations(own, call)
		row(call.Title, over(standard, call.OverStandard), over(sdk, call.OverSDK), over(sonicSwitch, call.OverSonic),
			judged(fmt.Sprint(made), call.MostAllocations, made <= call.MostAllocations))
	}
}

func printThroughput(own workload.Caller, workloads []calls.Call) {
	heading("Calls a second, one dispatcher", "1 core", "2 cores")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, call := range workloads {
		cells := []string{call.Title}
		for cores := 1; cores <= 2; cores++ {
			runtime.GOMAXPROCS(cores)
			var running sync.WaitGroup
			rates, deadline := make([]float64, 2), time.Now().Add(10**turn)
			for i := range cores {
				running.Go(func() { rates[i] = float64(time.Second) / repeat(own, call, deadline) })
			}
			running.Wait()
			cells = append(cells, fmt.Sprintf("%.0f", rates[0]+rates[1]))
		}
		row(cells...)
	}
}
