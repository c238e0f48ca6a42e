package lock

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// nodes puts an entry's schemas together again from their facts. The keys are paths, such as "input.lines[]".
type nodes map[string]*node

type node struct {
	schema   *jsontree.Value
	parent   *node
	property *string // its name, if it is one
	depth    int
	nullable bool
}

// maxDepth is far beyond any Go type, and keeps a damaged file from exhausting the stack.
const maxDepth = 1000

var errSubject = errors.New("is about no part of a schema")

// at returns the node at a path, and makes it and those above it if they are new.
func (ns nodes) at(path string, depth int) (*node, error) {
	if n := ns[path]; n != nil {
		return n, nil
	}
	n := &node{schema: jsontree.NewObject()}
	if path != "input" && path != "output" {
		i := strings.LastIndexAny(path, stepStarts)
		if i < 0 || depth > maxDepth {
			return nil, errSubject
		}
		var err error
		if n.parent, err = ns.at(path[:i], depth+1); err != nil {
			return nil, err
		}
		if n.depth = n.parent.depth + 1; n.depth > maxDepth {
			return nil, errSubject
		}
		if err := n.attach(path[i:]); err != nil {
			return nil, err
		}
	}
	ns[path] = n
	return n, nil
}

// attach puts n's schema into its parent's.
func (n *node) attach(step string) error {
	outer := n.parent.schema
	name, err := url.PathUnescape(step[1:])
	if err != nil {
		return errSubject
	}
	switch step[:1] {
	case stepProperty:
		n.property = &name
		return setOnce(outer.Ensure("properties", jsontree.Object), name, n.schema)
	case stepDef:
		return setOnce(outer.Ensure("$defs", jsontree.Object), name, n.schema)
	case stepVariant:
		push(outer, "anyOf", n.schema)
		return nil
	}
	for keyword, fixed := range fixedSteps {
		if step == fixed {
			return setOnce(outer, keyword, n.schema)
		}
	}
	return errSubject
}

func setOnce(object *jsontree.Value, key string, value *jsontree.Value) error {
	if object.Get(key) != nil {
		return errTwice
	}
	object.Set(key, value)
	return nil
}

func (ns nodes) add(path, keyword string, value *jsontree.Value) error {
	n, err := ns.at(path, 0)
	if err != nil {
		return err
	}
	isTrue := value.String() == "true"
	switch {
	case !fits(keyword, value):
		return errValue
	case keyword == "nullable":
		n.nullable = isTrue
	case keyword == "required" && isTrue && n.property != nil:
		push(n.parent.schema, keyword, jsontree.NewString(*n.property))
	case keyword == "type" && value.Text == anyType:
	case keyword == "description" && n.schema.Get(keyword) != nil:
		n.schema.Set(keyword, jsontree.NewString(n.schema.GetText(keyword)+"\n"+value.Text))
	case isList(keyword):
		push(n.schema, keyword, value)
	default:
		return setOnce(n.schema, keyword, value.Clone())
	}
	return nil
}

// fits checks the values that this package reads itself. Package compat checks those of JSON Schema.
func fits(keyword string, value *jsontree.Value) bool {
	isText := func(v *jsontree.Value) bool { return v.Kind == jsontree.String }
	switch keyword {
	case "properties", "anyOf", "$defs":
		return false
	case "items", "additionalProperties", "propertyNames", "nullable", Secret, ReadsNull:
		return value.Kind == jsontree.Bool
	case Inject, InjectedSecret, Oneof, GoName, PropertyGoName:
		return len(value.Items) == 2 && isText(value.Items[0]) && isText(value.Items[1])
	case Value, OmitValue, AlsoAccepts:
		return true
	}
	return isText(value) || keyword != "description" && !slices.Contains(Keywords, keyword)
}

// finish returns the schemas as JSON. One that has no facts is "".
func (ns nodes) finish() (input, output string) {
	for _, n := range ns {
		if n.nullable {
			schemas.WrapNull(n.schema) // It undoes unwrapNull.
		}
	}
	text := func(n *node) string {
		if n == nil {
			return ""
		}
		return n.schema.String()
	}
	return text(ns["input"]), text(ns["output"])
}
