package testtools

import (
	"context"
	"encoding/json"
	"time"
)

// Form has a property for each way of decoding. All are optional, so that a test sends only the one that it is about.
type Form struct {
	// Any string.
	Text string `json:"text,omitempty"`
	// A string with a pattern.
	//tool:pattern ^\d{4}$
	OrderID string `json:"order_id,omitempty"`
	// A string with a length.
	//tool:minLength 2
	//tool:maxLength 5
	Code string `json:"code,omitempty"`
	// A string with an enum.
	Color Color `json:"color,omitempty"`
	// An enum whose values differ only in letter case.
	//tool:enum mb MB
	Unit string `json:"unit,omitempty"`
	// An integer with bounds and a default.
	//tool:minimum 1
	//tool:maximum 100
	//tool:default 10
	Count int `json:"count"`
	// A narrow integer.
	Small int8 `json:"small,omitempty"`
	// A wide integer.
	Big uint64 `json:"big,omitempty"`
	// An integer inside a string.
	Serial int64 `json:"serial,omitempty,string"`
	// A number with bounds.
	//tool:exclusiveMinimum 0
	//tool:multipleOf 0.25
	Ratio float64 `json:"ratio,omitempty"`
	// A boolean.
	Flag *bool `json:"flag"`
	// A number for which null beats the default.
	//tool:nullable
	//tool:default 3
	Retries *int `json:"retries"`
	// A time.
	When *time.Time `json:"when"`
	// A duration.
	Wait time.Duration `json:"wait,omitempty"`
	// Strings with no repeats.
	//tool:uniqueItems
	Tags []string `json:"tags,omitempty"`
	// A short list.
	//tool:maxItems 3
	Sizes []int `json:"sizes,omitempty"`
	// An array of fixed length.
	Point [2]float64 `json:"point,omitzero"`
	// A map.
	Scores map[string]int `json:"scores,omitempty"`
	// A map with integer keys.
	//tool:maxProperties 2
	ByID map[int]Color `json:"by_id,omitempty"`
	// Any value.
	Extra any `json:"extra,omitempty"`
	// Any object, as written.
	//tool:type object
	Raw json.RawMessage `json:"raw,omitempty"`
	// A recursive struct.
	Tree *Tree `json:"tree"`
	// A union that is told apart by type and by properties.
	Filter Filter `json:"filter,omitempty"`
	// A union that is told apart by a discriminator.
	Shape Shape `json:"shape,omitempty"`
}

// Color is a string enum.
//
//tool:enum red dark_blue
type Color string

// Tree nests arrays that allow no repeats.
type Tree struct {
	// Any string.
	Name string `json:"name,omitempty"`
	// A number with a default.
	//tool:default 1
	Weight int `json:"weight"`
	// An array with a default.
	//tool:default ["new"]
	Marks []string `json:"marks"`
	// The trees beneath this one.
	//tool:uniqueItems
	Kids []Tree `json:"kids,omitempty"`
}

// Filter is a union with no discriminator.
//
//tool:oneOf Word Limit AllOf Not Match
type Filter interface{ filter() }

// Word is the string of a Filter.
//
//tool:pattern ^[a-z0-9]*$
type Word string

// Limit is the integer of a Filter.
//
//tool:maximum 9
type Limit int

// AllOf is the array of a Filter.
//
//tool:description Filters that must all hold.
type AllOf []Filter

// Not is an object of a Filter.
type Not struct {
	// The filter to invert.
	Not Filter `json:"not"`
}

// Match is another object of a Filter.
type Match struct {
	// The field to compare.
	Field string `json:"field"`
	// Whether letter case counts.
	//tool:default true
	MatchCase bool `json:"match_case"`
}

func (Word) filter()  {}
func (Limit) filter() {}
func (AllOf) filter() {}
func (Not) filter()   {}
func (Match) filter() {}

// Shape is a union with a discriminator.
//
//tool:oneOf Circle Group
//tool:discriminator kind
type Shape interface{ shape() }

// Circle is a leaf of a Shape.
type Circle struct {
	// A required number.
	Radius float64 `json:"radius"`
}

// Group is a branch of a Shape.
type Group struct {
	// The shapes in the group.
	Shapes []Shape `json:"shapes"`
}

func (Circle) shape() {}
func (Group) shape()  {}

// Preview takes a form, and is read-only.
//
//tool:name preview
//tool:readOnly
func (s *Service) Preview(ctx context.Context, f Form) error { return s.run(ctx, f) }

// Submit takes a form, and gives no hints.
//
//tool:name submit
func (s *Service) Submit(ctx context.Context, f Form) error { return s.run(ctx, f) }
