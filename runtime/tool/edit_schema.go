package tool

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// Describe sets the description of one property in the input schema, for use in [Set.Edit].
// An empty description removes it. If there is no such property, it fails and changes nothing.
//
// A nested property has a path such as "filter.labels.name", which goes through arrays, maps and
// the variants of a union. A property of a type under $defs changes wherever that type is used.
func (d *Definition) Describe(property, description string) error {
	root, _ := jsontree.Parse(d.InputSchema)
	found := propertiesAt(root, []*jsontree.Value{root}, property)
	if len(found) == 0 {
		return errors.New("tool: " + strconv.Quote(d.Name) + " has no property " + strconv.Quote(property) + " to describe")
	}
	for _, s := range found {
		if description == "" {
			s.Delete("description")
		} else {
			s.Set("description", jsontree.NewString(description))
		}
	}
	d.InputSchema = root.String()
	return nil
}

// propertiesAt returns the schemas of the property at path, starting from each of owners.
func propertiesAt(root *jsontree.Value, owners []*jsontree.Value, path string) []*jsontree.Value {
	first, rest, _ := strings.Cut(path, ".")
	var found, next []*jsontree.Value
	seen := map[*jsontree.Value]bool{}
	for len(owners) > 0 {
		var contents []*jsontree.Value // of arrays and maps, which a path goes through
		schemas.InPlace(root, owners, func(keyword string, s *jsontree.Value) bool {
			if seen[s] || keyword == "if" { // A condition describes nothing.
				return false
			}
			seen[s] = true
			for _, sub := range schemas.Inner(s) {
				switch {
				case sub.Keyword == "items" || sub.Keyword == "prefixItems" || sub.Keyword == "additionalProperties":
					contents = append(contents, sub.Schema)
				case sub.Keyword != "properties":
				case sub.Name == path && sub.Schema.Kind == jsontree.Object: // A name may have a dot of its own.
					found = append(found, sub.Schema)
				case sub.Name == first:
					next = append(next, sub.Schema)
				}
			}
			return true
		})
		owners = contents
	}
	if len(found) > 0 || len(next) == 0 {
		return found
	}
	return propertiesAt(root, next, rest)
}

// reworded returns the schema edited, or an error if it differs from original in more than wording.
func reworded(field, original, edited string) (string, error) {
	switch {
	case edited == original:
		return edited, nil
	case original == "":
		return "", errors.New("it has no " + field + ", and cannot be given one")
	case !isObject(edited):
		return "", errors.New("its " + field + " is not a JSON object")
	}
	before, _ := jsontree.Parse(original)
	after, _ := jsontree.Parse(edited)
	unaligned := after.String()
	align(after, before)
	if path, differs := difference(schemas.WithoutAnnotations(before), schemas.WithoutAnnotations(after)); differs {
		return "", errors.New("its " + field + " changed at " + strconv.Quote(path) + ", and only descriptions, titles, examples and comments may change")
	}
	if keyword := misshapenAnnotation(after); keyword != "" && misshapenAnnotation(before) == "" {
		return "", errors.New("its " + field + " has a value of the wrong type for " + strconv.Quote(keyword))
	}
	if aligned := after.String(); aligned != unaligned {
		return aligned, nil
	}
	return edited, nil
}

// align undoes what decoding into a map and encoding again does to the order of keys and
// the text of numbers. A model heeds the order of properties, and a [Pending] has a digest of both.
func align(v, original *jsontree.Value) {
	if original == nil || v.Kind != original.Kind {
		return
	}
	if v.Kind == jsontree.Number {
		a, _ := decimal.Parse(v.Text)
		if b, _ := decimal.Parse(original.Text); a.Compare(b) == 0 {
			v.Text = original.Text
		}
	}
	for i := range min(len(v.Items), len(original.Items)) {
		align(v.Items[i], original.Items[i])
	}
	// The members that both have swap among their own places, so that a new one stays where it was put.
	edited, before := v.Index(), original.Index()
	shared := slices.DeleteFunc(slices.Clone(original.Members), func(m jsontree.Member) bool { return edited.Get(m.Key) == nil })
	for i, m := range v.Members {
		if before.Get(m.Key) != nil {
			v.Members[i] = jsontree.Member{Key: shared[0].Key, Value: edited.Get(shared[0].Key)}
			align(v.Members[i].Value, shared[0].Value)
			shared = shared[1:]
		}
	}
}

// difference returns the path of the first place where two values differ.
func difference(a, b *jsontree.Value) (path string, differs bool) {
	if a == nil || b == nil || a.Kind != b.Kind || a.Text != b.Text || len(a.Items) != len(b.Items) {
		return "", true
	}
	for i := range a.Items {
		if path, differs := difference(a.Items[i], b.Items[i]); differs {
			return "/" + strconv.Itoa(i) + path, true
		}
	}
	inA, inB := a.Index(), b.Index()
	for _, m := range a.Members {
		if path, differs := difference(m.Value, inB.Get(m.Key)); differs {
			return "/" + m.Key + path, true
		}
	}
	for _, m := range b.Members {
		if inA.Get(m.Key) == nil {
			return "/" + m.Key, true
		}
	}
	return "", false
}

// misshapenAnnotation returns a keyword whose value would make a provider refuse the schema, or "".
func misshapenAnnotation(root *jsontree.Value) (keyword string) {
	schemas.Walk(root, func(s *jsontree.Value) {
		for _, m := range s.Members {
			if kind, is := schemas.Annotation(m.Key); is && m.Value.Kind != kind {
				keyword = m.Key
			}
		}
	})
	return keyword
}
