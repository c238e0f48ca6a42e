// Command bench times one call, from argument bytes to result bytes, beside its peers, and prints Markdown tables.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"

	"github.com/bytedance/sonic"

	"github.com/toolgen/toolgen/bench/calls"
	"github.com/toolgen/toolgen/bench/workload"
)

var (
	rounds = flag.Int("rounds", 15, "how many times each contender takes its turn")
	turn   = flag.Duration("turn", 100*time.Millisecond, "how long one turn lasts")
	quick  = flag.Bool("quick", false, "take a few seconds: short turns, no throughput, and only the first three peers")

	handOver = flag.Bool("hand-over", false, "show only what it costs to run a tool on another goroutine")
)

func main() {
	if flag.Parse(); *quick {
		*rounds, *turn = 11, 20*time.Millisecond
		flag.Parse() // -rounds and -turn still win.
	}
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
	if *quick {
		all = all[:sdk+1]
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

	if *handOver {
		printHandOver(ctx, all, workloads)
		return nil
	}
	times := measure(all, workloads)
	printTimes(all, workloads, times)
	printRatios(all, waiting, workloads, times)
	printRatios(all, served, workloads, times)
	printRatios(all, bare, workloads, times)
	if !*quick {
		printThroughput(all[waiting], workloads)
		printThroughput(all[served], workloads)
		printThroughput(all[bare], workloads)
	}
	return nil
}

// measure returns the times by workload, contender and round. Each round gives every
// contender a turn, so that a slow minute falls on all alike.
func measure(all []contender, workloads []calls.Call) [][][]float64 {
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
	return times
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
