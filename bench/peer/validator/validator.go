// Package validator checks the arguments with santhosh-tekuri/jsonschema, then decodes them with encoding/json.
package validator

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/bench/peer/handwritten"
	"github.com/toolgen/toolgen/bench/workload"
)

// New compiles the input schemas, which are by tool name.
func New(schemas map[string]string) (workload.Caller, error) {
	compiler, compiled := jsonschema.NewCompiler(), map[string]*jsonschema.Schema{}
	for name, text := range schemas {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err == nil {
			err = compiler.AddResource(name, document)
		}
		if err == nil {
			compiled[name], err = compiler.Compile(name)
		}
		if err != nil {
			return nil, err
		}
	}
	run := handwritten.New(handwritten.JSON{Unmarshal: json.Unmarshal, Marshal: json.Marshal})
	return func(name string, arguments []byte) ([]byte, error) {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(arguments))
		if err == nil {
			err = compiled[name].Validate(value)
		}
		if err != nil {
			return nil, err
		}
		return run(name, arguments)
	}, nil
}
