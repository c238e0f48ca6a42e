// Package triage has a type that a model fills in as its reply. See docs/structured.md.
package triage

//go:generate go tool toolgen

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
