// Package binding is a tool whose arguments were written for go-playground/validator.
//
//tool:tags validate
package binding

import "github.com/go-playground/validator/v10"

// SignUp is what Register takes.
type SignUp struct {
	// Their email address.
	Email string `json:"email" validate:"required,email"`
	// Their age in years.
	Age int `json:"age" validate:"omitempty,gte=18"`
	// The teams that they join.
	Teams []string `json:"teams" validate:"omitempty,max=3,dive,alphanum"`
	// Another address.
	//tool:nolint unenforced-rule
	Backup string `json:"backup" validate:"omitempty,email,nefield=Email"`
}

var validate = validator.New()

// Validate checks the rules that no schema can state.
func (s SignUp) Validate() error { return validate.Struct(s) }

// Register opens an account for a new user.
//
//tool:name register
func Register(s SignUp) string { return "Welcome, " + s.Email }
