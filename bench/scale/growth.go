//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// measureGrowth shows what ten times the tools cost in each command.
func measureGrowth(toolgen, scratch, root string) {
	var dirs []string
	for _, n := range []int{500, 5000} {
		dir := newModule(scratch, root, "tools"+strconv.Itoa(n), map[string]string{"tools.go": manyTools(n)})
		must(0, os.WriteFile(filepath.Join(dir, "lock.json"), command(dir, toolgen, "schema", "-format", "lock").output, 0o666))
		dirs = append(dirs, dir)
	}
	fmt.Println("\n| CPU time | 500 tools | 5,000 tools | Ratio |\n|---|---|---|---|")
	for _, line := range []string{"generate", "check", "schema", "schema -format lock", "diff lock.json", "list", "docs"} {
		cpu := func(dir string) float64 {
			return medianSeconds(func() time.Duration { return command(dir, toolgen, strings.Fields(line)...).cpu })
		}
		few, many := cpu(dirs[0]), cpu(dirs[1])
		fmt.Printf("| %s | %.2f s | %.2f s | %.1f |\n", line, few, many, many/few)
	}
	few, many := editSeconds(2000), editSeconds(20_000)
	fmt.Printf("\nSet.Edit takes %.3f s for 2,000 properties and %.3f s for 20,000: a ratio of %.1f.\n", few, many, many/few)
}

func editSeconds(n int) float64 {
	properties := make([]string, n)
	for i := range properties {
		properties[i] = fmt.Sprintf(`"p%d":{"type":"string"}`, i)
	}
	schema := `{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`
	set := must(tool.Dynamic(tool.Definition{Name: "wide", InputSchema: schema}, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, nil
	}))
	return medianSeconds(func() time.Duration {
		start := time.Now()
		must(set.Edit(func(d *tool.Definition) { must(0, d.Describe("p0", "The first.")) }))
		return time.Since(start)
	})
}

func medianSeconds(measure func() time.Duration) float64 {
	times := make([]time.Duration, runs)
	for i := range times {
		times[i] = measure()
	}
	slices.Sort(times)
	return times[runs/2].Seconds()
}
