// Package search finds tools by the words of a query. It ranks with BM25F: a
// term counts for more the fewer tools have it, and the more prominent its field.
package search

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// Tool is what can be searched of a tool's definition.
type Tool struct {
	Name, Title, Description string
	InputSchema              string // ignored if it is not JSON
	Groups                   []string
}

// Index is safe for concurrent use.
type Index struct {
	terms    map[string]int // where in postings
	postings [][]posting
	lengths  []float64 // for each tool, the sum of its words' weights
	names    map[string]int
}

// posting says how often one tool has a term, with each occurrence weighted by its field.
type posting struct {
	tool      int32
	frequency float32
}

// New indexes tools, in time proportional to their text.
func New(tools []Tool) *Index {
	x := &Index{terms: map[string]int{}, lengths: make([]float64, len(tools)), names: make(map[string]int, len(tools))}
	var (
		tool   int
		weight float64
	)
	s := newSplitter(func(term string, _ float64) { x.count(term, tool, weight) })
	for tool = range tools {
		x.names[tools[tool].Name] = tool
		tools[tool].texts(func(fieldWeight float64, text string) {
			weight = fieldWeight
			x.lengths[tool] += weight * float64(s.split(text))
		})
	}
	return x
}

func (x *Index) count(term string, tool int, weight float64) {
	id, known := x.terms[term]
	if !known {
		id = len(x.postings)
		x.terms[term], x.postings = id, append(x.postings, nil)
	}
	list := x.postings[id]
	if len(list) == 0 || list[len(list)-1].tool != int32(tool) {
		list = append(list, posting{tool: int32(tool)})
		x.postings[id] = list
	}
	list[len(list)-1].frequency += float32(weight)
}

// texts calls add with each text of the tool.
func (t *Tool) texts(add func(weight float64, text string)) {
	add(nameWeight, t.Name)
	add(nameWeight, t.Title)
	add(descriptionWeight, t.Description)
	for _, group := range t.Groups {
		add(propertyWeight, group)
	}
	schema, _ := jsontree.Parse(t.InputSchema)
	schemas.Walk(schema, func(s *jsontree.Value) {
		for _, m := range s.Members {
			switch m.Key {
			case "title", "description":
				add(propertyTextWeight, m.Value.Text)
			case "properties":
				for _, property := range m.Value.Members {
					add(propertyWeight, property.Key)
				}
			case "const", "enum":
				for _, v := range append([]*jsontree.Value{m.Value}, m.Value.Items...) {
					if v.Kind == jsontree.String {
						add(enumWeight, v.Text)
					}
				}
			}
		}
	})
}
