// Package payments holds a tool whose injected values must stay out of a workflow's history.
package payments

//go:generate go tool toolgen

import (
	"context"
	"sync"
)

// Token stands for a secret that only workers hold.
const Token = "sk-only-on-the-worker"

// CurrentToken returns the credential for a call.
func CurrentToken(context.Context) (string, error) { return Token, nil }

// Payment is money to send.
type Payment struct {
	// The amount, in cents.
	Cents int `json:"cents"`
	//tool:inject CurrentToken
	Token string
}

// Bank keeps the payments that it was given.
type Bank struct {
	mu   sync.Mutex
	paid []Payment
}

// Pay sends money, and returns the payment.
//
//tool:name pay
//tool:approval
func (b *Bank) Pay(p Payment) Payment {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.paid = append(b.paid, p)
	return p
}

// Paid returns the payments so far.
func (b *Bank) Paid() []Payment {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.paid
}
