// Command basics dispatches calls to three small tools. It needs no key.
//
//	go run ./examples/basics
//	go run ./examples/basics calculator '{"expression": "2 * (10 + 5)"}'
//
// To add a tool, write one annotated function in tools.go and run go generate.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/toolgen/toolgen/runtime/tool"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout)) }

func run(args []string, out io.Writer) (status int) {
	d := tool.NewDispatcher(NewTools())
	dispatch := func(name, arguments string) tool.Result {
		return d.Dispatch(context.Background(), tool.Call{Name: name, Arguments: []byte(arguments)})
	}
	switch len(args) {
	case 0:
		for _, call := range [][2]string{
			{"calculator", `{"expression": "2 * (10 + 5)"}`},
			{"calculator", `{"expression": "1 / 0"}`},
			{"search", `{"query": "  Capital of France "}`},
			{"search", `{"query": "capital of Mars"}`},
			{"word_count", `{"text": "a model only asks"}`},
			{"translator", `{"text": "hello"}`},
		} {
			fmt.Fprintf(out, "> %s %s\n%s\n", call[0], call[1], dispatch(call[0], call[1]).Text())
		}
		return 0
	case 1, 2:
		result := dispatch(args[0], append(args, "")[1])
		if fmt.Fprintln(out, result.Text()); result.Err != nil {
			return 1
		}
		return 0
	}
	fmt.Fprintln(out, "usage: basics [TOOL [JSON]]; put the JSON in single quotes")
	return 2
}
