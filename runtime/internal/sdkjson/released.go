// Package sdkjson has been replaced by package dialect.
//
// Deprecated: for released adapters only.
package sdkjson

import "encoding/json"

// Members returns a JSON object for an SDK's map[string]any.
func Members(object map[string]json.RawMessage) map[string]any {
	members := make(map[string]any, len(object))
	for key, value := range object {
		members[key] = value
	}
	return members
}
