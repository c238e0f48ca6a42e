package provider

import (
	"bytes"
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// keepArguments gives each object of arguments in tree, which was parsed from data, its own JSON as its Text.
// Encoding it again would turn broken Unicode, which the dispatcher refuses, into U+FFFD, which it takes.
func keepArguments(tree *value, data []byte) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	var follow func(key string, v *value)
	follow = func(key string, v *value) { // No step fails, since data has been parsed.
		isArguments := v.Kind == jsontree.Object && (key == "input" || key == "args" || key == "arguments")
		if isArguments || v.Kind != jsontree.Object && v.Kind != jsontree.Array {
			var source json.RawMessage
			if _ = decoder.Decode(&source); isArguments {
				v.Text = string(source)
			}
			return
		}
		_, _ = decoder.Token()
		for _, item := range v.Items {
			follow("", item)
		}
		for _, m := range v.Members {
			_, _ = decoder.Token()
			follow(m.Key, m.Value)
		}
		_, _ = decoder.Token()
	}
	follow("", tree)
}

// asSent returns the JSON of a call's arguments, or nil if it has none.
func asSent(arguments *value) []byte {
	if arguments.Is(jsontree.Object) {
		return []byte(arguments.Text)
	}
	return raw(arguments)
}

// quotedArguments returns those of an OpenAI call, which are JSON in a string. Some compatible servers send them bare.
func quotedArguments(call *value) []byte {
	if call.Get("arguments").Is(jsontree.String) {
		return []byte(call.GetText("arguments"))
	}
	return asSent(call.Get("arguments"))
}

// callOf reads a call whose ID and arguments are under these keys.
func callOf(call *value, idKey, argumentsKey string) tool.Call {
	return tool.Call{
		ID: call.GetText(idKey), Name: call.GetText("name"), Arguments: asSent(call.Get(argumentsKey)), Caller: call.Get("caller").GetText("type"),
	}
}

// setCall gives call the name and the ID that it has in the turn.
func setCall(call *value, idKey string, b dialect.Block) *value {
	if b.ID != "" {
		call.Set(idKey, jsontree.NewString(b.ID))
	}
	return call.Set("name", jsontree.NewString(b.Name))
}
