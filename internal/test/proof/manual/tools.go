// Package manual holds the examples of docs/tools.md, docs/guards.md and docs/reference/types.md, and tests what those pages say of them.
package manual

import "math"

// Ticket shows the ways to leave a property out.
type Ticket struct {
	Title string   `json:"title"`          // Required.
	Tags  []string `json:"tags,omitempty"` // Optional; null means absent.
	// Absent or null is 3.
	//tool:default 3
	Priority int `json:"priority"`
	// Absent is "triage"; null is nil.
	//tool:default triage
	//tool:nullable
	Team *string `json:"team"`
}

// OpenTicket opens a support ticket, and returns it as it was understood.
//
//tool:name open_ticket
func OpenTicket(t Ticket) Ticket { return t }

// Shape is a figure in the plane.
//
//tool:oneOf Circle RightTriangle
//tool:discriminator kind
type Shape interface{ Area() float64 }

// Circle is round.
type Circle struct {
	Radius float64 `json:"radius"` // In metres.
}

// RightTriangle has a right angle.
type RightTriangle struct {
	Legs [2]float64 `json:"legs"` // In metres.
}

// Area is in square metres.
func (c Circle) Area() float64 { return math.Pi * c.Radius * c.Radius }

// Area is in square metres.
func (t RightTriangle) Area() float64 { return t.Legs[0] * t.Legs[1] / 2 }

// Area measures how much of the plane a figure covers, in square metres.
//
//tool:name area
func Area(shape Shape) float64 { return shape.Area() }

// Query has the tags of two reflection-based libraries.
type Query struct {
	Text  string `json:"text" jsonschema:"words to look for, in any order"`
	Limit int    `json:"limit" jsonschema:"description=How many hits,minimum=1,default=10"`
	Sort  string `json:"sort,omitempty" jsonschema:"enum=new,enum=top" jsonschema_description:"The order"`
}

// Search looks through the tickets for some words, and returns the query that it ran.
//
//tool:name search
func Search(q Query) Query { return q }
