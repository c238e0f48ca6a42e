package main

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/toolgen/toolgen/bench/calls"
)

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func heading(cells ...string) {
	fmt.Println()
	row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func titles(corner string, workloads []calls.Call) []string {
	cells := []string{corner}
	for _, call := range workloads {
		cells = append(cells, call.Title)
	}
	return cells
}

func printTimes(all []contender, workloads []calls.Call, times [][][]float64) {
	heading(titles("µs a call (allocations)", workloads)...)
	for c, contender := range all {
		cells := []string{contender.name}
		for w, call := range workloads {
			cells = append(cells, fmt.Sprintf("%.2f (%.0f)", median(times[w][c])/1000, allocations(contender.call, call)))
		}
		row(cells...)
	}
}

// printRatios compares the contender at own, which is one of toolgen's, with every peer.
func printRatios(all []contender, own int, workloads []calls.Call, times [][][]float64) {
	heading(titles(all[own].name+": times faster than", workloads)...)
	for peer := standard; peer < len(all); peer++ {
		cells := []string{all[peer].name}
		for w := range workloads {
			cells = append(cells, fmt.Sprintf("%.2f", speedup(times[w][peer], times[w][own])))
		}
		row(cells...)
	}
}

func printThroughput(own contender, workloads []calls.Call) {
	heading(own.name+": calls a second, one dispatcher", "1 core", "2 cores")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, call := range workloads {
		cells := []string{call.Title}
		for cores := 1; cores <= 2; cores++ {
			runtime.GOMAXPROCS(cores)
			var running sync.WaitGroup
			rates, deadline := make([]float64, 2), time.Now().Add(10**turn)
			for i := range cores {
				running.Go(func() { rates[i] = float64(time.Second) / repeat(own.call, call, deadline) })
			}
			running.Wait()
			cells = append(cells, fmt.Sprintf("%.0f", rates[0]+rates[1]))
		}
		row(cells...)
	}
}
