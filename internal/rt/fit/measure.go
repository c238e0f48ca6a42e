package fit

import "github.com/toolgen/toolgen/internal/rt/jsontree"

// level is what may be cut. Each allows the cuts of those before it.
type level uint8

const (
	arrays level = iota
	longStrings
	largeMaps
	shortStrings // and the entries of small maps
	levels
)

const (
	shortString = 256 // bytes; such a string may be a cursor or an ID, of which a part is useless
	smallMap    = 16  // entries; such an object is likely a record, whatever its schema says
)

// node is a value, with what is known of its cost. A cost is in bytes, and includes the notice's entries.
type node struct {
	value    *jsontree.Value
	children []node // the items or members
	label    int    // the cost of its comma and key
	required bool   // its parent cannot drop it

	size  int         // its cost when whole
	floor [levels]int // its least cost
	entry int         // the cost of reporting a cut of this value
	text  *textRules  // nil unless it is a string that can be cut

	// The plan.
	dropped, cut bool
	shown        int // bytes of a string that is cut
}

type measurer struct {
	*reader
	budget int
}

// measure fills in n, which must go on satisfying each of schemas. path is the length of its path.
func (m *measurer) measure(n *node, schemas []*jsontree.Value, path int) {
	switch v := n.value; v.Kind {
	case jsontree.Array, jsontree.Object:
		m.container(n, m.rules(v, schemas), path)
		return
	case jsontree.String:
		n.size = quotedSize(v.Text)
		n.entry = entrySize(v, path) + len(cutMark)
	case jsontree.Null:
		n.size = len("null")
	case jsontree.Bool, jsontree.Number:
		n.size = len(v.Text)
	}
	n.keepWhole()
	if n.value.Kind == jsontree.String && n.size > n.entry+len(`""`) {
		m.string(n, m.rules(n.value, schemas))
	}
}

func (n *node) keepWhole() {
	for l := range levels {
		n.floor[l] = n.size
	}
}

func (m *measurer) string(n *node, r rules) {
	s := n.value.Text
	if n.text = m.textRules(s, r); n.text == nil {
		return
	}
	from := longStrings
	if len(s) <= shortString {
		from = shortStrings
	}
	for l := from; l < levels; l++ {
		n.floor[l] = min(n.size, quotedSize(s[:n.text.shortest])+n.entry)
	}
}

func (m *measurer) container(n *node, r rules, path int) {
	v := n.value
	n.entry = entrySize(v, path)
	// Each item takes two bytes or more, so these are already too many to show.
	n.children = make([]node, min(len(v.Items), max(m.budget, 0)/2+1)+len(v.Members))
	missing := r.least("minItems", len(v.Items)) + r.least("minProperties", len(v.Members))
	unique := v.Kind == jsontree.Array && r.has("uniqueItems")
	n.size = 1
	for i := range n.children {
		child := &n.children[i]
		var inner []*jsontree.Value
		if child.label = len(","); v.Kind == jsontree.Array {
			child.value, inner = v.Items[i], r.item(i)
		} else {
			member := v.Members[i]
			child.value, child.label = member.Value, quotedSize(member.Key)+len(",:")
			inner, child.required = r.member(member.Key)
		}
		m.measure(child, inner, path+len(step(v, i)))
		if pinned := m.pinned[child.value]; pinned || unique { // Two items that differ may not once they are cut.
			child.keepWhole()
			child.required = child.required || pinned
		}
		if child.required {
			missing--
		}
		n.size += child.label + child.size
	}
	for i := 0; i < len(n.children) && missing > 0; i++ {
		if child := &n.children[i]; !child.required {
			child.required = true
			missing--
		}
	}
	n.size = max(n.size, len("[]"))
	if n.keepWhole(); r.whole {
		return
	}
	for l := range levels {
		all, fewest := n.costs(l)
		n.floor[l] = min(all, fewest)
	}
}

// costs returns the least cost of a container with all its children, and with
// only the required ones. If it cannot drop any, the second is above its size.
func (n *node) costs(l level) (all, fewest int) {
	all, fewest = 1, 1
	optional := false
	for i := range n.children {
		child := &n.children[i]
		cost := child.label + child.floor[l]
		if all += cost; child.required {
			fewest += cost
		} else {
			optional = true
		}
	}
	all, fewest = max(all, len("[]")), max(fewest, len("[]"))+n.entry
	isMap := n.value.Kind == jsontree.Object
	if !optional || isMap && (l < largeMaps || l < shortStrings && len(n.children) <= smallMap) {
		fewest = n.size + 1
	}
	return all, fewest
}
