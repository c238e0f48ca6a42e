package schemas

import (
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Resolve returns the part of root that a reference such as "#/$defs/Name" points to.
// It returns nil if there is none, and for an anchor or another document.
func Resolve(root *jsontree.Value, ref string) *jsontree.Value {
	if pointer, found := strings.CutPrefix(percentDecode(ref), "#"); found && (pointer == "" || pointer[0] == '/') {
		return At(root, pointer)
	}
	return nil
}

// At returns the part of v at a JSON Pointer, or nil.
func At(v *jsontree.Value, pointer string) *jsontree.Value {
	for _, token := range strings.Split(pointer, "/")[1:] {
		if i, err := strconv.Atoi(token); err == nil && v != nil && 0 <= i && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Get(Unescape(token))
		}
	}
	return v
}

// Unescape returns the key that one step of a JSON Pointer stands for.
func Unescape(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// Target returns what the $ref of s points to in root, or nil.
func Target(root, s *jsontree.Value) *jsontree.Value {
	if ref := s.GetText("$ref"); ref != "" {
		return Resolve(root, ref)
	}
	return nil
}

// percentDecode is url.PathUnescape, whose package links reflect.
// A reference with a stray "%" was never encoded, and is taken as it is.
func percentDecode(ref string) string {
	parts := strings.Split(ref, "%")
	decoded := []byte(parts[0])
	for _, part := range parts[1:] {
		c, err := strconv.ParseUint(part[:min(2, len(part))], 16, 8)
		if err != nil || len(part) < 2 {
			return ref
		}
		decoded = append(append(decoded, byte(c)), part[2:]...)
	}
	return string(decoded)
}
