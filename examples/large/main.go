// Command large serves a monitoring system as a server with hundreds of tools would:
// in toolsets, found by search, and with results cut to size. See docs/large.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/toolcli"
)

func main() {
	toolsets := flag.String("toolsets", "logs,dashboards", "the `groups` of tools to serve")
	readOnly := flag.Bool("read-only", false, "serve only the tools that change nothing")
	flag.Parse()

	d, err := newDispatcher(strings.Split(*toolsets, ","), *readOnly)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(toolcli.Run(context.Background(), d, flag.Args()))
}

func newDispatcher(toolsets []string, readOnly bool) (*tool.Dispatcher, error) {
	all := NewTools(newMonitor())
	for _, name := range toolsets {
		if !slices.ContainsFunc(all.Definitions(), func(def tool.Definition) bool { return slices.Contains(def.Groups, name) }) {
			return nil, fmt.Errorf("there is no toolset %q", name)
		}
	}
	set := all.Filter(func(def tool.Definition) bool {
		chosen := slices.ContainsFunc(def.Groups, func(group string) bool { return slices.Contains(toolsets, group) })
		return chosen && (!readOnly || def.ReadOnly == tool.Yes)
	})
	return tool.NewDispatcher(set,
		tool.OnDemand(func(def tool.Definition) bool { return def.Name != ToolReadLog }),
		tool.FitResults(2000),
	), nil
}
