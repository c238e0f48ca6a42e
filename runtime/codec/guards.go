package codec

import (
	"context"
	"encoding"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

// GuardedTools is a [Tools] with guards inside some tool's arguments.
type GuardedTools interface {
	// Guards returns those of a tool. They are zero if only the argument struct itself can be guarded.
	Guards(name string) Guards
}

// Guards is what guards the values in one tool's arguments.
type Guards struct {
	Validate     bool // a Validate method runs on a value inside them
	ApprovalWhen bool // an approvalWhen function runs
	Secrets      bool // they may hold a secret

	// These have a pointer to a value of each type that Walk gives to [Place.Visit], and to [Place.VisitUnvalidated].
	Types, UnvalidatedTypes []any

	// Walk visits what Decode returned, and the guarded values in it. It may be nil.
	Walk func(p Place, args any)
}

// Zero returns new(T), for a package that may have its own "new".
func Zero[T any]() *T { return new(T) }

// Place is where a value lies in a call's arguments, during a walk over them.
type Place struct {
	walk   *wire.Walk
	depth  int
	absent *absence // nil unless the value is a stand-in for a nil embedded pointer's, or lies in one
}

// absence is the chain of embedded structs that a walk has made zero values for.
type absence struct {
	of    any // a nil pointer of the struct's type
	outer *absence
}

// Root is for the dispatcher, not for generated code. It returns the place of the arguments themselves.
func Root(walk *wire.Walk) Place { return Place{walk: walk} }

func (p Place) enter(segment wire.Segment) Place {
	if w := p.walk; w.Validate != nil { // Only an error needs a path.
		w.Segments = append(w.Segments[:p.depth], segment)
		p.depth++
	}
	return p
}

// At returns the place of a property. It is good until At or Index is next called on p.
func (p Place) At(property string) Place {
	return p.enter(wire.Segment{Name: property, Index: wire.Property})
}

// Index is At for an item.
func (p Place) Index(i int) Place { return p.enter(wire.Segment{Index: i}) }

// Visit shows tool.ApproveWhen a pointer to a value, and calls its Validate method if it has one.
func (p Place) Visit(value any) {
	p.VisitUnvalidated(value)
	if v, ok := value.(wire.Validator); ok {
		p.Validate(v)
	}
}

// VisitUnvalidated is Visit for a value that is injected, or whose Validate method is called on another value.
func (p Place) VisitUnvalidated(value any) {
	if p.walk.Match != nil {
		p.walk.Match(value)
	}
}

// Validate calls a value's Validate method.
func (p Place) Validate(value interface{ Validate() error }) {
	if w := p.walk; w.Validate != nil && p.absent == nil {
		w.Segments = w.Segments[:p.depth]
		w.Validate(value)
	}
}

// Seen reports whether the walk has come to a pointer before.
func (p Place) Seen(pointer any) bool {
	if p.walk.Seen == nil {
		p.walk.Seen = map[any]bool{}
	}
	seen := p.walk.Seen[pointer]
	p.walk.Seen[pointer] = true
	return seen
}

// ApprovalWhen puts a value to the function of an approvalWhen directive.
func ApprovalWhen[T any](p Place, needed func(context.Context, T) bool, value T) {
	if w := p.walk; w.Context != nil && w.Err == nil && needed(w.Context, value) {
		w.NeedsApproval = true
	}
}

// ApprovalWhenOrError is [ApprovalWhen] for a function that can fail.
func ApprovalWhenOrError[T any](p Place, needed func(context.Context, T) (bool, error), value T) {
	if w := p.walk; w.Context != nil && w.Err == nil {
		yes, err := needed(w.Context, value)
		if Failed(err) {
			w.Err = err
		}
		w.NeedsApproval = w.NeedsApproval || yes
	}
}

// Embedded returns what an embedded pointer points to. For a nil one it returns a zero value, which is not validated,
// so that a model cannot avoid an approval by leaving all its properties out. Within such a value of a T, it returns nil.
func Embedded[T any](p Place, pointer *T) (Place, *T) {
	if pointer != nil {
		return p, pointer
	}
	for outer := p.absent; outer != nil; outer = outer.outer {
		if outer.of == any(pointer) {
			return p, nil
		}
	}
	p.absent = &absence{pointer, p.absent}
	return p, new(T)
}

// ValidateNil lets the Validate method of an embedded pointer refuse nil.
func ValidateNil[T any](p Place, pointer *T) {
	if method, ok := any(pointer).(wire.Validator); ok && pointer == nil {
		p.Validate(nilReceiver{method})
	}
}

// nilReceiver calls a Validate method on a nil pointer. One that cannot take nil has nothing to judge.
type nilReceiver struct{ method wire.Validator }

func (n nilReceiver) Validate() error {
	defer func() { _ = recover() }()
	return n.method.Validate()
}

// Entry is a copy of one key of a map, and of its value.
type Entry[K, V any] struct {
	Key   K
	Value V

	text string
}

// Entries gives the entries of a map with their places, in the order of their keys' text.
func Entries[M ~map[K]V, K comparable, V any](p Place, m M, text func(K) string) iter.Seq2[Place, *Entry[K, V]] {
	return func(yield func(Place, *Entry[K, V]) bool) {
		entries := make([]Entry[K, V], 0, len(m))
		for key, value := range m {
			entries = append(entries, Entry[K, V]{key, value, text(key)})
		}
		slices.SortFunc(entries, func(a, b Entry[K, V]) int { return strings.Compare(a.text, b.text) })
		for i := range entries {
			if !yield(p.enter(wire.Segment{Name: entries[i].text, Index: wire.Key}), &entries[i]) {
				return
			}
		}
	}
}

// StringKey is the text of a map's key, for [Entries].
func StringKey[K ~string](key K) string { return string(key) }

// IntKey is [StringKey] for an integer.
func IntKey[K integer](key K) string {
	if key < 0 {
		return strconv.FormatInt(int64(key), 10)
	}
	return strconv.FormatUint(uint64(key), 10)
}

// TextKey is [StringKey] for any other key. It gives "*" for one that has no MarshalText.
func TextKey[K any](key K) string {
	if marshaler, ok := any(&key).(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	return wire.HiddenKey
}

// KeepConverted has the guards applied later to a value that has just been read for a codec's function.
func KeepConverted[W any](r *Reader, value *W, walk func(Place, *W)) {
	if r.options.KeepConverted && r.problems == 0 {
		const noteBytes = 128
		r.spend(noteBytes)
		r.notes = append(r.notes, note{kind: convertedNote, walk: func(w *wire.Walk) { walk(Root(w), value) }})
	}
}
