package provider

import (
	"bytes"
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// keepArguments gives each object of arguments in tree, which was parsed from data, its own JSON as its Text.
// Encoding it again would turn broken Unicode, which the dispatcher refuses, into U+FFFD, which it takes.
func keepArguments(tree *value, data []byte) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	var follow func(key string, v *value)
	follow = func(key string, v *value) { // No step fails, since data has been parsed.
		isArguments := v.Kind == jsontree.Object && (key == "input" || key == "args" || key == "arguments")
		if isArguments || isScalar(v) {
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
	if is(arguments, jsontree.Object) {
		return []byte(arguments.Text)
	}
	return raw(arguments)
}

// takeArguments returns the arguments under key, and leaves an object there to send back.
func takeArguments(call *value, key string) []byte {
	arguments := call.Get(key)
	if !is(arguments, jsontree.Object) {
		call.Set(key, object())
	}
	return asSent(arguments)
}

// takeQuotedArguments is takeArguments where they are JSON in a string. Some compatible servers send them bare.
func takeQuotedArguments(call *value) []byte {
	arguments := asSent(call.Get("arguments"))
	if is(call.Get("arguments"), jsontree.String) {
		arguments = []byte(call.GetText("arguments"))
	}
	replay := string(arguments)
	if tree, err := jsontree.Parse(replay); err != nil || tree.Kind != jsontree.Object {
		replay = "{}"
	}
	call.Set("arguments", jsontree.NewString(replay))
	return arguments
}
