// Command serve times whole MCP calls over stdio and loopback HTTP: toolgen's two adapters beside
// each library's own typed handler, at 1 and 64 clients. It prints Markdown tables, in about two minutes.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/toolgen/toolgen/bench/calls"
)

var (
	rounds = flag.Int("rounds", 9, "how many times each contender takes its turn")
	turn   = flag.Duration("turn", 110*time.Millisecond, "how long one turn lasts")

	transports   = []string{stdio, loopback}
	clientCounts = []int{1, 64}
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if choice := os.Getenv(serverVariable); choice != "" {
		return serve(choice)
	}
	workloads, err := calls.All()
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d cores, which the clients share with the server; MCP %s\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), revision)
	fmt.Println("Each cell has calls a second, the 99th percentile, and the server's CPU time a call, its start included.")
	fmt.Println("After a peer's, × says how many times more calls the adapter above it made.")
	for _, transport := range transports {
		for _, clients := range clientCounts {
			if err := printTable(transport, clients, workloads); err != nil {
				return err
			}
		}
	}
	return nil
}

func printTable(transport string, clients int, workloads []calls.Call) error {
	heading, rows := []string{fmt.Sprintf("%s, %d at a time", transport, clients)}, make([][]string, len(contenders))
	for _, call := range workloads {
		scores, err := measure(transport, call, clients, max(1, *rounds), *turn)
		if err != nil {
			return fmt.Errorf("%s, %s: %w", transport, call.Title, err)
		}
		heading = append(heading, call.Title)
		for i, s := range scores {
			cell := fmt.Sprintf("%.0f, %.2f ms, %d µs", percentile(s.rates, 50), percentile(s.latencies, 99).Seconds()*1000, s.cpu.Microseconds())
			if ours := contenders[i].ours; ours != i {
				cell += fmt.Sprintf(" (×%.2f)", speedup(scores[ours], s))
			}
			rows[i] = append(rows[i], cell)
		}
	}
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(heading, " | "), strings.Repeat("|---", len(heading)))
	for i, cells := range rows {
		fmt.Printf("| %s | %s |\n", contenders[i].name, strings.Join(cells, " | "))
	}
	return nil
}
