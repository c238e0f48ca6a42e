package sample

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// size is what kind of value to build.
type size uint8

const (
	least size = iota // only what is required, and each value at its lower bound
	plain             // only what is required, with ordinary values and an item in each list
	full              // plain, with every property
	most              // every property, and each value at its upper bound
	random
)

const (
	mostItems  = 1000    // an upper bound on items or properties is reached if it is no more than this
	mostValues = 2000    // past this, a value grows only by what is required
	mostSteps  = 50_000  // past this, there is no value
	mostBytes  = 1 << 18 // of strings; as mostValues
	rounds     = 4       // of building one value
	tries      = 20      // for something that is found by chance
)

// builder makes one value.
type builder struct {
	*Schema
	source       *source
	steps, bytes int
	open         map[*value]int // how often each schema encloses the present value
}

// build returns a value that the schema accepts, or nil.
func (s *Schema) build(schema *value, size size, source *source) *value {
	return s.newBuilder(source).value(schema, size)
}

func (s *Schema) newBuilder(source *source) *builder {
	return &builder{Schema: s, source: source, open: map[*value]int{}}
}

func (b *builder) value(schema *value, size size) *value {
	b.steps++
	depth := b.open[schema]
	switch {
	case depth > 1 || b.steps > mostSteps:
		return nil // A union then takes a branch that does not recurse.
	case depth > 0 || b.steps > mostValues || b.bytes > mostBytes:
		size = least
	}
	b.open[schema]++
	defer func() { b.open[schema]-- }()

	branches, first := b.branches(schema), 0
	if size == random && len(branches) > 1 {
		first = b.source.below(len(branches))
	}
	// The later rounds are for a keyword that the first value did not heed, such as "not".
	for range rounds {
		for i := range branches {
			if v := b.ofBranch(branches[(first+i)%len(branches)], size); v != nil && b.accepts(schema, v) {
				b.bytes += len(v.Text)
				return v
			}
		}
		if depth > 0 {
			break
		}
		size = random
	}
	if given := b.accepted(schema, suggested(schema)); len(given) > 0 {
		return given[0]
	}
	return nil
}

func (b *builder) ofBranch(branch *value, size size) *value {
	if isScalar(branch) {
		return b.scalar(branch, size)
	}
	if branch.GetText("type") == "array" {
		return b.array(branch, b.count(branch, "Items", size), size)
	}
	return b.object(branch, size)
}

func (b *builder) scalar(branch *value, size size) *value {
	edges := b.scalarEdges(branch)
	expression := branch.GetText("pattern")
	canCheck := expression == "" || b.compile(expression).tree != nil
	if size == random && canCheck && branch.Get("enum") == nil && (len(edges) == 0 || b.source.below(3) > 0) {
		var v *value
		switch branch.GetText("type") {
		case "string":
			v = jsontree.NewString(b.randomString(branch, b.source))
		case "integer", "number":
			v = rangeOf(branch).random(b.source)
		}
		if v != nil && b.accepts(branch, v) {
			return v
		}
	}
	switch {
	case len(edges) == 0:
		return nil
	case size == least:
		return slices.MinFunc(edges, compareScalars)
	case size == most:
		return slices.MaxFunc(edges, compareScalars)
	case size == random:
		return edges[b.source.below(len(edges))]
	}
	return edges[0]
}

func compareScalars(a, b *value) int {
	switch x, y := rational(a), rational(b); {
	case x != nil && y != nil:
		return x.Cmp(y)
	case a.Kind == jsontree.Bool:
		return strings.Compare(a.Text, b.Text)
	}
	return cmp.Compare(len([]rune(a.Text)), len([]rune(b.Text)))
}

// count returns how many items or properties to aim for.
func (b *builder) count(branch *value, of string, size size) int {
	const several = 3
	low, high := counts(branch, of)
	n := 1
	switch {
	case size == least:
		n = 0
	case size == most && high <= mostItems:
		n = high
	case size == most:
		n = low + several
	case size == random:
		n = low + b.source.below(several+1)
	}
	return min(max(n, low), high)
}

// array returns one of n items, or of fewer if there are no more to be had.
func (b *builder) array(branch *value, n int, size size) *value {
	if n > mostSteps {
		return nil
	}
	array, seen := jsontree.NewArray(), map[string]bool{}
	for misses := 0; len(array.Items) < n && misses < tries*min(n, mostItems); {
		schema := itemSchema(branch, len(array.Items))
		item := b.value(schema, size)
		if item != nil && isUnique(branch) && seen[identity(item)] {
			item = b.another(schema)
		}
		switch {
		case item == nil:
			return array
		case isUnique(branch) && seen[identity(item)]:
			misses++
		default:
			if isUnique(branch) {
				seen[identity(item)] = true
			}
			array.Items = append(array.Items, item)
		}
	}
	return array
}

// another returns a random value even where the whole has grown too large for any but the least, which would all be equal.
func (b *builder) another(schema *value) *value {
	steps, bytes := b.steps, b.bytes
	if steps > mostSteps {
		return nil
	}
	b.steps, b.bytes = 0, 0
	v := b.value(schema, random)
	b.steps, b.bytes = b.steps+steps, b.bytes+bytes
	return v
}

func (b *builder) object(branch *value, size size) *value {
	object, required := jsontree.NewObject(), jsontree.Texts(branch.GetItems("required"))
	for _, name := range required {
		v := b.value(b.propertySchema(branch, name), size)
		if v == nil {
			return nil
		}
		object.Set(name, v)
	}
	low, high := counts(branch, "Properties")
	for _, p := range branch.GetMembers("properties") {
		wanted := size == full || size == most || size == random && b.source.below(2) == 1
		if object.Get(p.Key) == nil && len(object.Members) < high && (wanted || len(object.Members) < low) {
			if v := b.value(p.Value, size); v != nil {
				object.Set(p.Key, v)
			}
		}
	}
	if branch.Get("properties") == nil {
		low = b.count(branch, "Properties", size)
	}
	b.addEntries(branch, object, low, size)
	return object
}

// addEntries adds properties that the schema does not name, as those of a map, until there are n.
func (b *builder) addEntries(branch, object *value, n int, size size) {
	if len(object.Members) >= n {
		return
	}
	keys := keySchema(branch)
	for attempt := 0; len(object.Members) < n && attempt < tries*min(n, mostItems); attempt++ {
		key := b.value(keys, size)
		if key != nil && object.Get(key.Text) != nil {
			key = jsontree.NewString(strconv.Itoa(attempt))
			if !b.accepts(keys, key) || object.Get(key.Text) != nil {
				key = b.another(keys)
			}
		}
		if key == nil {
			return
		}
		v := b.value(b.propertySchema(branch, key.Text), size)
		if v == nil {
			return
		}
		object.Set(key.Text, v)
	}
}

var anyString = jsontree.NewObject().Set("type", jsontree.NewString("string"))

func keySchema(branch *value) *value {
	names, patterns := branch.Get("propertyNames"), branch.GetMembers("patternProperties")
	switch {
	case names != nil && names.Get("type") != nil:
		return names
	case names != nil:
		return merge(names, anyString)
	case len(patterns) > 0:
		return with(anyString, "pattern", jsontree.NewString(patterns[0].Key))
	}
	return anyString
}
