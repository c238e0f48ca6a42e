// Package unrecorded is a frozen sample of the lock file's version 1, of source that version 2 says more about. Never change either file.
package unrecorded

import "context"

type Path string

func (Path) Validate() error { return nil }

//tool:oneOf Path Count
type Target any

type Count int

//tool:wrapper
type Optional[T any] struct{ Value *T }

func (*Optional[T]) UnmarshalJSON([]byte) error { return nil }

func User(context.Context) string { return "" }

type Change struct {
	//tool:inject User
	Actor  string           `json:"owner"`
	Owner  *string          `json:"owner_id"`
	Title  Optional[string] `json:"title"`
	Target Target           `json:"target"`
}

//tool:name update
func Update(Change) {}

//tool:name size
func Size(files map[Path]int, target Target) {}
