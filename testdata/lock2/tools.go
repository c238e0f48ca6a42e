// Package lock2 is the source of the frozen sample of the lock file's version 2. Never change either.
package lock2

import "context"

//tool:validate
//tool:approvalWhen isLarge
type Money struct {
	Cents int32 `json:"cents"`
}

func (Money) Validate() error { return nil }

func isLarge(context.Context, Money) bool { return true }

//tool:inject currentTenant
//tool:bound
type Tenant string

func currentTenant(context.Context) Tenant { return "" }

//tool:wrapper
type Optional[T any] struct{ Value *T }

func (*Optional[T]) UnmarshalJSON([]byte) error { return nil }

type Transfer struct {
	Money
	Tenant Tenant           `json:"tenant"`
	Fees   []Money          `json:"fees"`
	Note   Optional[string] `json:"note"`
	//tool:secret
	Code string `json:"code"`
}

type Receipt struct {
	ID string `json:"id"`
	//tool:secret
	Key string `json:"api_key"`
}

func describe(context.Context, Transfer) string { return "" }

//tool:name wire
//tool:preview describe
func Wire(Transfer) Receipt { return Receipt{} }

type Path string

//tool:name move
func Move(from, to Path) {}
