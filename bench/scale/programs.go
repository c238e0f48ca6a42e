//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/bench/peer/mcpsdk"
	"github.com/toolgen/toolgen/bench/workload"
)

const module = "github.com/toolgen/toolgen"

const oneTool = `package app

import "net/http"

// Returns the text of an HTTP status code.
//
//tool:name status_text
//tool:param code The status code.
func StatusText(code int) string { return http.StatusText(code) }
`

// manyTools returns a package of n tools like the small workload's, each with types of its own.
func manyTools(n int) string {
	const each = `
type Request# struct {
	// 4-digit order number.
	//tool:pattern ^\d{4}$
	OrderID string 'json:"order_id"'
	// Why the customer returns the order.
	//tool:enum damaged wrong_item size changed_mind
	Reason string 'json:"reason"'
	// Extra details from the customer.
	//tool:maxLength 300
	Notes string 'json:"notes,omitempty"'
}

type Receipt# struct {
	OrderID  string 'json:"order_id"'
	Accepted bool   'json:"accepted"'
	Noted    int    'json:"noted"'
}

// Opens a return request for a delivered order at branch #.
//
//tool:name create_return_#
func Create#(req Request#) Receipt# { return Receipt#{req.OrderID, true, len(req.Notes)} }
`
	var b strings.Builder
	b.WriteString("package main\n")
	for i := range n {
		b.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "'", "`").Replace(each))
	}
	return b.String()
}

const startUp = `package main

import (
	"context"
	"time"

	"` + module + `/runtime/tool"
)

func main() {
	start := time.Now()
	d := tool.NewDispatcher(NewTools())
	result := d.Dispatch(context.Background(), tool.Call{Name: "create_return_999", Arguments: []byte("{\"order_id\":\"1042\",\"reason\":\"size\"}")})
	if result.Err != nil {
		panic(result.Err)
	}
	print(time.Since(start).String())
}
`

func measureStartUp(thousand string) {
	command(thousand, "go", "build", "-o", "run", ".")
	var whole, inMain, sdk []outcome
	for range runs {
		run := command(thousand, "./run")
		whole, inMain = append(whole, run), append(inMain, outcome{elapsed: must(time.ParseDuration(string(run.output)))})

		start, server := time.Now(), mcpsdk.NewServer()
		for i := range 1000 {
			mcpsdk.Add(server, "create_return_"+strconv.Itoa(i), nil, workload.CreateReturn)
		}
		sdk = append(sdk, outcome{elapsed: time.Since(start)})
	}
	milliseconds := func(outcomes []outcome) float64 { return median(outcomes).elapsed.Seconds() * 1000 }
	fmt.Printf("\n| Start-up with 1,000 tools | ms |\n|---|---|\n"+
		"| toolgen: NewTools, NewDispatcher and a first call | %.2f |\n| toolgen: that whole process | %.2f |\n| MCP Go SDK: AddTool alone | %.2f |\n",
		milliseconds(inMain), milliseconds(whole), milliseconds(sdk))
}

// measureSizes builds, for each contender, a program that serves the four workloads from its command line.
func measureSizes(scratch string) {
	const bench = module + "/bench"
	peer := func(name string) [2]string {
		return [2]string{`"` + bench + "/peer/" + name + `"`, "call, _ := " + name + ".New(map[string]string{os.Args[1]: os.Args[3]})"}
	}
	switchOn := func(path string) [2]string {
		name := filepath.Base(path)
		return [2]string{`"` + path + `"; "` + bench + `/peer/handwritten"`,
			"call := handwritten.New(handwritten.JSON{Unmarshal: " + name + ".Unmarshal, Marshal: " + name + ".Marshal})"}
	}
	programs := map[string][2]string{
		"toolgen": {`"context"; "` + module + `/runtime/tool"; "` + bench + `/workload"`,
			"d := tool.NewDispatcher(workload.NewTools()); call := func(name string, args []byte) ([]byte, error) { " +
				"return []byte(d.Dispatch(context.Background(), tool.Call{Name: name, Arguments: args}).Text()), nil }"},
		"encoding/json, unvalidated": switchOn("encoding/json"),
		"sonic, unvalidated":         switchOn("github.com/bytedance/sonic"),
		"MCP Go SDK":                 peer("mcpsdk"),
		"mcp-go":                     peer("mcpgo"),
		"jsonschema + encoding/json": peer("validator"),
	}
	source, overlay, binary := filepath.Join(scratch, "size.go"), filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "size")
	// The overlay puts the program inside this module without writing there.
	must(0, os.WriteFile(overlay, must(json.Marshal(map[string]any{"Replace": map[string]string{"size/main.go": source}})), 0o666))
	fmt.Println("\n| Stripped binary | MB |\n|---|---|")
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		must(0, os.WriteFile(source, fmt.Appendf(nil,
			"package main\nimport (\"os\"; %s)\nfunc main() { %s; out, _ := call(os.Args[1], []byte(os.Args[2])); os.Stdout.Write(out) }\n",
			programs[name][0], programs[name][1]), 0o666))
		command(".", "go", "build", "-overlay", overlay, "-trimpath", "-ldflags=-s -w", "-o", binary, "./size")
		fmt.Printf("| %s | %.1f |\n", name, float64(must(os.Stat(binary)).Size())/1e6)
	}
}
