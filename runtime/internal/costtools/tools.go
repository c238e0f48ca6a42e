// Package costtools holds generated tools for which a small input could buy much work or memory.
//
//tool:nolint missing-hints unread-argument
package costtools

//go:generate go tool toolgen

import "math/big"

// Load has a property for each costly kind of argument.
type Load struct {
	// Structs whose defaults are far longer than their JSON.
	Steps []Step `json:"steps,omitempty"`
	// A union with a large enum.
	Places []Place `json:"places,omitempty"`
	// Wide structs.
	Rows []Row `json:"rows,omitempty"`
	// Wide structs behind pointers.
	Links []*Row `json:"links,omitempty"`
	// Wide structs in a map.
	ByName map[string]Row `json:"by_name,omitempty"`
	// Wide structs in a small map.
	//tool:maxProperties 2
	Pair map[string]Row `json:"pair,omitempty"`
	// Any value.
	Extra any `json:"extra,omitempty"`
	// An integer of any size.
	Int *big.Int `json:"int"`
	// A floating-point number of any size.
	Float *big.Float `json:"float"`
	// Fractions of any size.
	Rats []*big.Rat `json:"rats,omitempty"`
}

// Step has only defaults.
type Step struct {
	// A string with a default.
	//tool:default Do what was done the last time.
	Text string `json:"text"`
	// An array with a default.
	//tool:default ["build", "test"]
	Stages []string `json:"stages"`
}

// Take drops its load.
//
//tool:name take
//tool:readOnly
func Take(Load) {}

// Hold drops its load, once that is approved.
//
//tool:name hold
//tool:approval
func Hold(Load) {}
