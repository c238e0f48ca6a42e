package provider

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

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
