// Package payments holds tools with values that must stay out of a workflow's history, or out of its list of approvals.
//
//tool:nolint unread-argument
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
	//tool:nolint unbound-value
	Token string
}

// Bank keeps what it was told to do.
type Bank struct {
	mu     sync.Mutex
	paid   []Payment
	closed []Closure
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

// Card is a card to unlock.
type Card struct {
	// The last digits of its number.
	Number string `json:"number"`
	// Its PIN.
	//tool:secret
	PIN string `json:"pin"`
}

// Unlock unlocks a card, and reports whether the PIN was right.
//
//tool:name unlock
//tool:approval
func (*Bank) Unlock(c Card) bool { return c.PIN == "open sesame" }

// Paid returns the payments so far.
func (b *Bank) Paid() []Payment {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.paid
}
