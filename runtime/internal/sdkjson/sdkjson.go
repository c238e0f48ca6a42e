// Package sdkjson gets JSON through the types of the providers' SDKs unchanged.
package sdkjson

import "encoding/json"

// Members returns a JSON object for an SDK's map[string]any, with only its top level split. An SDK writes a map
// sorted and would round its numbers, and a strict model writes properties in the order it is shown them.
func Members(object map[string]json.RawMessage) map[string]any {
	members := make(map[string]any, len(object))
	for key, value := range object {
		members[key] = value
	}
	return members
}
