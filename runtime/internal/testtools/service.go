// Package testtools holds the generated tools that the runtime's tests call.
//
//tool:codec parseCelsius formatCelsius
//tool:nolint missing-hints
package testtools

//go:generate go tool toolgen

import (
	"context"
	"errors"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Service is the receiver of the tools. Its zero value runs each one to success.
type Service struct {
	// OnRun is the body of every tool that takes a context, and is given its arguments.
	OnRun func(ctx context.Context, args any) error
	// Value is what the tools that encode a result return.
	Value any
}

func (s *Service) run(ctx context.Context, args any) error {
	if s.OnRun == nil {
		return nil
	}
	return s.OnRun(ctx, args)
}

// Job is the arguments of the tools that differ only in their directives.
type Job struct {
	// Tells one call from another.
	Label string `json:"label,omitempty"`
}

// Read returns its label, and is read-only.
//
//tool:name read
//tool:readOnly
func (s *Service) Read(ctx context.Context, job Job) (string, error) {
	return job.Label, s.run(ctx, job)
}

// Write returns its label, and gives no hints.
//
//tool:name write
func (s *Service) Write(ctx context.Context, job Job) (string, error) {
	return job.Label, s.run(ctx, job)
}

// Put returns its label, and is idempotent.
//
//tool:name put
//tool:alias set
//tool:idempotent
func (s *Service) Put(ctx context.Context, job Job) (string, error) {
	return job.Label, s.run(ctx, job)
}

// Hurry returns its label, and has a timeout of its own.
//
//tool:name hurry
//tool:timeout 1s
func (s *Service) Hurry(ctx context.Context, job Job) (string, error) {
	return job.Label, s.run(ctx, job)
}

// Audit returns its label to a caller with two scopes.
//
//tool:name audit_books
//tool:alias review
//tool:scope staff finance
func (s *Service) Audit(ctx context.Context, job Job) (string, error) {
	return job.Label, s.run(ctx, job)
}

// Ping takes no arguments, and has no result.
//
//tool:name ping
func (s *Service) Ping(ctx context.Context) error { return s.run(ctx, nil) }

// Payment is money that goes to the current customer.
type Payment struct {
	// The amount, in cents.
	//tool:minimum 1
	Cents int `json:"cents"`
	// The currency of the amount.
	//tool:enum eur usd
	//tool:default eur
	Currency string `json:"currency"`
	//tool:inject customer
	Customer string
	//tool:omit
	Margin int
}

// Validate refuses what the schema cannot.
func (p *Payment) Validate() error {
	if p.Customer == "" {
		return errors.New("validated before injection")
	}
	if p.Currency == "usd" && p.Cents > 1000 {
		return tool.Invalid("cents", "at most 1000 in usd")
	}
	return nil
}

func customer(ctx context.Context) (string, error) {
	name := tool.Principal(ctx)
	if name == "" {
		return "", errors.New("nobody is signed in")
	}
	return name, Spring(name)
}

// Pay returns its payment, and needs no approval.
//
//tool:name pay
func (s *Service) Pay(ctx context.Context, p Payment) (Payment, error) { return p, s.run(ctx, p) }

// Refund returns its payment, and needs approval.
//
//tool:name refund
//tool:alias pay_back
//tool:approval
func (s *Service) Refund(ctx context.Context, p Payment) (Payment, error) { return p, s.run(ctx, p) }
