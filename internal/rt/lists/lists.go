// Package lists has the few functions on slices that the standard library lacks.
package lists

import "slices"

// All reports whether ok is true of every element, as it is if there are none.
func All[T any](list []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !ok(element) })
}

// Map returns what convert makes of each element, or nil if there are none.
func Map[From, To any](list []From, convert func(From) To) (converted []To) {
	for _, element := range list {
		converted = append(converted, convert(element))
	}
	return converted
}

// AppendNew appends element, unless list has it.
func AppendNew[T comparable](list []T, element T) []T {
	if slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}
