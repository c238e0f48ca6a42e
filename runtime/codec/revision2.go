package codec

import (
	"maps"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// Files of revision 2 list their guarded values through the names in this file. Later ones use [GuardedTools].

// PartLister is a [Tools] whose arguments have parameters or embedded structs, which Validate and ApproveWhen apply to as well.
type PartLister interface {
	// ListParts adds to p the parts of what Decode returned for a tool.
	ListParts(name string, args any, p Parts)
}

// Parts takes the parts at one place in a call's arguments. A part is a parameter of the tool, or an embedded struct.
type Parts registry.Parts

// At returns the place of a property, given as a JSON Pointer from here.
func (p Parts) At(pointer string) Parts {
	p.Path += pointer
	return p
}

// Injected returns a place for a value that the model did not send, and so is not validated.
func (p Parts) Injected() Parts {
	p.Unsent = true
	return p
}

// Add adds a pointer to a part.
func (p Parts) Add(value any) { p.Visit(p.Path, value, !p.Unsent) }

// AddPromoted is Add for a struct whose Validate method is promoted, and runs as that of a struct around it or in it.
func (p Parts) AddPromoted(value any) { p.Visit(p.Path, value, false) }

// OptionalPart calls add on what a parameter points to, if anything.
func OptionalPart[P ~*T, T any](p Parts, pointer P, add func(Parts, *T)) {
	if pointer != nil {
		add(p, pointer)
	} else if p.EveryType {
		add(p, new(T))
	}
}

// EmbeddedPart calls add on the struct that an embedded pointer points to. A nil one stands for
// the zero value, so that a model cannot avoid an approval by leaving all its properties out.
func EmbeddedPart[T any](p Parts, pointer *T, add func(Parts, *T)) {
	if pointer == nil {
		if method, ok := any(pointer).(wire.Validator); ok {
			p.Add(nilReceiver{method})
		}
		pointer, p.Unsent = new(T), p.Unsent || !p.EveryType
	}
	add(p, pointer)
}

// ItemParts calls add on each item of a parameter that is a list.
func ItemParts[S ~[]T, T any](p Parts, items S, add func(Parts, *T)) {
	if p.EveryType {
		add(p, new(T))
		return
	}
	for i := range items {
		add(p.At("/"+strconv.Itoa(i)), &items[i])
	}
}

// EntryParts calls add on a copy of each value of a parameter that is a map with string keys.
func EntryParts[M ~map[K]T, K ~string, T any](p Parts, entries M, add func(Parts, *T)) {
	if p.EveryType {
		add(p, new(T))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		add(p.At("/"+wire.EscapePointer(string(key))), new(entries[key]))
	}
}

// ValueParts is EntryParts for other keys, whose text is not known here. Each value has the path of the map.
func ValueParts[M ~map[K]T, K comparable, T any](p Parts, entries M, add func(Parts, *T)) {
	if p.EveryType {
		add(p, new(T))
		return
	}
	for _, value := range entries {
		add(p, &value)
	}
}

// VariantPart calls add on the value of a union, if it is a T or points to one.
func VariantPart[T any](p Parts, union any, add func(Parts, *T)) {
	switch variant := union.(type) {
	case *T:
		OptionalPart(p, variant, add)
	case T:
		add(p, &variant)
	default:
		OptionalPart(p, (*T)(nil), add)
	}
}
