// Package sorted has a set that keeps its members in order. The standard library has none, and the runtime takes no other module.
package sorted

import (
	"iter"
	"slices"
)

// chunkSize bounds how many members an Add or a Remove must move.
const chunkSize = 256

// Set is a sorted list in chunks, none of which is empty.
type Set[T any] struct {
	compare func(a, b T) int
	chunks  [][]T
}

// NewSet returns an empty set in the order of compare.
func NewSet[T any](compare func(a, b T) int) *Set[T] { return &Set[T]{compare: compare} }

// find returns where v is, or belongs. The set must not be empty.
func (s *Set[T]) find(v T) (chunk, at int, found bool) {
	chunk, _ = slices.BinarySearchFunc(s.chunks[:len(s.chunks)-1], v, func(c []T, v T) int { return s.compare(c[len(c)-1], v) })
	at, found = slices.BinarySearchFunc(s.chunks[chunk], v, s.compare)
	return chunk, at, found
}

// Add puts v in the set, unless it is there.
func (s *Set[T]) Add(v T) {
	if len(s.chunks) == 0 {
		s.chunks = [][]T{{v}}
		return
	}
	i, at, found := s.find(v)
	if found {
		return
	}
	chunk := slices.Insert(s.chunks[i], at, v)
	s.chunks[i] = chunk
	if half := len(chunk) / 2; len(chunk) > chunkSize {
		s.chunks = slices.Replace(s.chunks, i, i+1, slices.Clone(chunk[:half]), slices.Clone(chunk[half:]))
	}
}

// Remove takes v out of the set, if it is there.
func (s *Set[T]) Remove(v T) {
	if len(s.chunks) == 0 {
		return
	}
	switch i, at, found := s.find(v); {
	case !found:
	case len(s.chunks[i]) == 1:
		s.chunks = slices.Delete(s.chunks, i, i+1)
	default:
		s.chunks[i] = slices.Delete(s.chunks[i], at, at+1)
	}
}

// First returns the least member, if there is one.
func (s *Set[T]) First() (v T, ok bool) {
	if len(s.chunks) == 0 {
		return v, false
	}
	return s.chunks[0][0], true
}

// After yields the members above v, in order. The set must not change meanwhile.
func (s *Set[T]) After(v T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if len(s.chunks) == 0 {
			return
		}
		i, at, found := s.find(v)
		if found {
			at++
		}
		for _, chunk := range s.chunks[i:] {
			for _, member := range chunk[at:] {
				if !yield(member) {
					return
				}
			}
			at = 0
		}
	}
}
