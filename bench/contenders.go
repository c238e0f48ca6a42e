package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/bytedance/sonic"

	"github.com/toolgen/toolgen/bench/calls"
	"github.com/toolgen/toolgen/bench/peer/handwritten"
	"github.com/toolgen/toolgen/bench/peer/mcpgo"
	"github.com/toolgen/toolgen/bench/peer/mcpsdk"
	"github.com/toolgen/toolgen/bench/peer/validator"
	"github.com/toolgen/toolgen/bench/workload"
	"github.com/toolgen/toolgen/runtime/tool"
)

type contender struct {
	name      string
	validates bool
	call      workload.Caller
}

// The places in contenders of toolgen's own, and of the first peers.
const (
	bare = iota
	served
	waiting
	standard
	sonicSwitch
	sdk
)

const timeout = 30 * time.Second

// serving dispatches as a server does: with a cancelable context, a timeout and one middleware, which passes each call on.
func serving(cancelable context.Context, more ...tool.Option) workload.Caller {
	return dispatching(cancelable, append(more, tool.DefaultTimeout(timeout), tool.Use(pass))...)
}

func pass(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	return next(ctx)
}

func dispatching(ctx context.Context, opts ...tool.Option) workload.Caller {
	d := tool.NewDispatcher(workload.NewTools(), opts...)
	return func(name string, arguments []byte) ([]byte, error) {
		result := d.Dispatch(ctx, tool.Call{ID: "call_1", Name: name, Arguments: arguments})
		if result.Err != nil {
			return nil, result.Err
		}
		return result.JSON(), nil
	}
}

// contenders gives every validating peer the schemas that toolgen enforces.
func contenders(cancelable context.Context) ([]contender, error) {
	schemas := map[string]string{}
	for _, def := range workload.NewTools().Definitions() {
		schemas[def.Name] = def.InputSchema
	}
	withSDK, err1 := mcpsdk.New(schemas)
	withMCPGo, err2 := mcpgo.New(schemas)
	withValidator, err3 := validator.New(schemas)
	return []contender{
		bare:        {"toolgen, bare", true, dispatching(context.Background())},
		served:      {"toolgen, served", true, serving(cancelable)},
		waiting:     {"toolgen, served with WaitForTools", true, serving(cancelable, tool.WaitForTools())},
		standard:    {"encoding/json, unvalidated", false, handwritten.New(handwritten.JSON{Unmarshal: json.Unmarshal, Marshal: json.Marshal})},
		sonicSwitch: {"sonic, unvalidated", false, handwritten.New(handwritten.JSON{Unmarshal: sonic.Unmarshal, Marshal: sonic.Marshal})},
		sdk:         {"MCP Go SDK", true, withSDK},
		{"mcp-go", true, withMCPGo},
		{"jsonschema + encoding/json", true, withValidator},
	}, errors.Join(err1, err2, err3)
}

// agree checks that all give the same result, and that those which claim to validate do.
func agree(all []contender, call calls.Call) error {
	var want any
	for _, c := range all {
		for _, arguments := range call.Arguments {
			var got any
			data, err := c.call(call.Name, arguments)
			if err == nil {
				err = json.Unmarshal(data, &got)
			}
			if want == nil {
				want = got
			}
			if err != nil || !reflect.DeepEqual(got, want) {
				return errors.Join(fmt.Errorf("%s: %s gives %.200s, want %.200s", call.Title, c.name, data, fmt.Sprint(want)), err)
			}
		}
		if _, err := c.call(call.Name, call.Invalid); (err != nil) != c.validates {
			return fmt.Errorf("%s: %s refuses invalid arguments: %t, want %t", call.Title, c.name, err != nil, c.validates)
		}
	}
	return nil
}
