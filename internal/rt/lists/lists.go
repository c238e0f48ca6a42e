// Package lists has the two functions on slices that the standard library lacks.
package lists

import "slices"

// All reports whether ok is true of every element, as it is if there are none.
func All[T any](list []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !ok(element) })
}

// AppendNew appends element, unless list has it.
func AppendNew[T comparable](list []T, element T) []T {
	if slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}
