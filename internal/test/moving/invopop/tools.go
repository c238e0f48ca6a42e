// Package invopop is a tool whose arguments were written for invopop/jsonschema.
//
//tool:tags required
package invopop

import "encoding/json"

// Query is what Search takes.
type Query struct {
	Text  string `json:"text" jsonschema:"required,description=Words to look for\\, in any order"`
	Limit int    `json:"limit" jsonschema:"description=How many hits,minimum=1,default=10"`
	Sort  string `json:"sort" jsonschema:"enum=new,enum=top" jsonschema_description:"The order"`
}

// Search returns the query that it would run.
//
//tool:name search
func Search(q Query) Query { return q }

// Labels is one label, or a list of them.
//
//tool:type string array
type Labels []string

// UnmarshalJSON reads either form.
func (l *Labels) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*l = Labels{""}
		return json.Unmarshal(data, &(*l)[0])
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// Count returns how many labels it is given.
//
//tool:name count
func Count(labels Labels) int { return len(labels) }
