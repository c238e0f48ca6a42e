// Package samples holds tools whose schemas, as generated, llama.cpp's grammar gets wrong, and the type of an answer.
//
//tool:nolint unread-argument
package samples

//go:generate go tool toolgen

import "time"

// Patterns has what the grammar drops, misreads or hangs on.
type Patterns struct {
	//tool:pattern ^\d{4}$
	Digits string `json:"digits"`
	//tool:pattern ^[\w.-]{1,9}\/[a-z\-]{1,9}$
	Path string `json:"path"`
	//tool:pattern ^[^@\s]{1,8}@.{1,8}$
	Address string `json:"address"`
	//tool:pattern ^yes$|^no$|^$
	Choice string `json:"choice"`
	//tool:pattern ^\b(?<unit>ab\.?é+?)]\b\w{2}\b$
	Odd string `json:"odd"`
	//tool:pattern ^id:
	Prefix string `json:"prefix"`
	//tool:pattern ^\p{Lu}+$
	//tool:minLength 3
	//tool:maxLength 5
	Capitals string        `json:"capitals"`
	Wait     time.Duration `json:"wait"`
}

// Formats has those that the grammar ignores, and one that it knows.
type Formats struct {
	//tool:format email
	Email string `json:"email"`
	//tool:format uri
	URI string `json:"uri"`
	//tool:format hostname
	Host string `json:"host"`
	//tool:format ipv4
	IP string `json:"ip"`
	//tool:format duration
	Period string `json:"period"`
	//tool:format uuid
	ID   string `json:"id"`
	Data []byte `json:"data"`
}

// Bounds has those that are alone, or too large.
type Bounds struct {
	//tool:minimum 100
	Large int64 `json:"large"`
	//tool:exclusiveMaximum -2
	Negative int64 `json:"negative"`
	//tool:minimum -9223372036854775808
	//tool:maximum 9223372036854775807
	Signed int64 `json:"signed"`
	//tool:maximum 18446744073709551615
	Unsigned uint64 `json:"unsigned"`
	//tool:maxLength 65536
	Text string `json:"text"`
	//tool:minItems 2
	//tool:maxItems 5000
	Many []int8 `json:"many"`
	//tool:maxItems 1997
	Most []bool `json:"most"`
}

// Node is recursive at the root of its schema.
type Node struct {
	//tool:enum a b
	Label string `json:"label"`
	Next  *Node  `json:"next"`
}

// Triage says how soon a ticket must be answered.
//
//tool:schema triage
type Triage struct {
	// The ticket's number.
	//tool:pattern ^T-\d{4}$
	Ticket string `json:"ticket"`
	// Hours until an answer is due.
	//tool:minimum 1
	//tool:maximum 72
	Hours int `json:"hours"`
}

// Match takes patterns.
//
//tool:name match
//tool:nolint missing-description
func Match(Patterns) string { return "matched" }

// Parse takes formats.
//
//tool:name parse
//tool:nolint missing-description
func Parse(Formats) string { return "parsed" }

// Count takes bounds.
//
//tool:name count
//tool:nolint missing-description
func Count(Bounds) string { return "counted" }

// Follow takes a list.
//
//tool:name follow
//tool:nolint missing-description
func Follow(Node) string { return "followed" }
