package fantasytool

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// forGoogle is for a provider that keeps only "type", "description", "properties" and "items", and makes a string of
// a schema without one type. So references are written out, and the other keywords go into the description.
func forGoogle(root object) object { return (&googleSchema{root: root}).convert(root, nil) }

type googleSchema struct {
	root    object
	written int // references
}

// maxReferences bounds a schema whose types all refer to each other, which grows with every path through them.
const maxReferences = 500

// convert is given the references that lead to schema, which are nil for the root.
func (g *googleSchema) convert(schema object, within []string) object {
	rest, isRoot := object{}, within == nil
	maps.Copy(rest, schema)
	within = append(slices.Clip(within), "#")
	for {
		ref, isRef := rest["$ref"].(string)
		inner := onlyBranch(rest)
		switch {
		case isRef && slices.Contains(within, ref):
			return g.stub(rest, "It has the same form as a value that it is in.")
		case isRef && g.written >= maxReferences:
			return g.stub(rest, "Its schema is too large to show.")
		case isRef:
			g.written++
			inner, within = resolve(g.root, ref), append(within, ref)
			delete(rest, "$ref")
		case inner == nil:
			return g.keywords(rest, within, isRoot)
		default:
			delete(rest, "anyOf")
		}
		for keyword, value := range inner {
			if rest[keyword] == nil {
				rest[keyword] = value
			}
		}
	}
}

// stub stands for a reference that is not written out.
func (g *googleSchema) stub(reference object, why string) object {
	ref, _ := reference["$ref"].(string)
	description, _ := reference["description"].(string)
	return object{"type": typeOf(g.root, resolve(g.root, ref)), "description": strings.TrimSpace(description + " " + why)}
}

// onlyBranch returns what a nullable schema is when it is not null, or else nil.
func onlyBranch(schema object) object {
	if branches := notNull(schema["anyOf"]); len(branches) == 1 {
		branch, _ := branches[0].(object)
		return branch
	}
	return nil
}

// notNull returns a list of types or of schemas, without null.
func notNull(list any) []any {
	items, _ := list.([]any)
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool {
		schema, _ := item.(object)
		return item == "null" || schema["type"] == "null"
	})
}

func (g *googleSchema) keywords(rest object, within []string, isRoot bool) object {
	kept := object{"type": typeOf(g.root, rest)}
	if properties, ok := rest["properties"].(object); ok {
		converted := object{}
		for name, property := range properties {
			schema, _ := property.(object)
			converted[name] = g.convert(schema, within)
		}
		kept["properties"] = converted
	}
	if kept["type"] == "array" {
		items, _ := rest["items"].(object)
		kept["items"] = g.convert(items, within)
	}
	if isRoot {
		kept["required"] = rest["required"]
		return kept
	}
	description, _ := rest["description"].(string)
	for _, keyword := range []string{"type", "description", "properties", "items", "title"} {
		delete(rest, keyword)
	}
	if rest["additionalProperties"] == false {
		delete(rest, "additionalProperties")
	}
	for _, keyword := range []string{"anyOf", "oneOf", "allOf", "prefixItems"} {
		if branches, ok := rest[keyword].([]any); ok {
			converted := make([]any, len(branches))
			for i, branch := range branches {
				schema, _ := branch.(object)
				converted[i] = g.convert(schema, within)
			}
			rest[keyword] = converted
		}
	}
	if values, ok := rest["additionalProperties"].(object); ok {
		rest["additionalProperties"] = g.convert(values, within)
	}
	if len(rest) > 0 {
		keywords, _ := json.Marshal(rest) // It was decoded from JSON.
		description = strings.TrimSpace(description + " JSON Schema: " + string(keywords))
	}
	if description != "" {
		kept["description"] = description
	}
	return kept
}

// typeOf returns the first type that a schema admits, or nil if it names none.
func typeOf(root, schema object) any {
	if name, ok := schema["type"].(string); ok {
		return name
	}
	for _, choice := range slices.Concat(notNull(schema["type"]), notNull(schema["anyOf"]), notNull(schema["oneOf"])) {
		branch, isSchema := choice.(object)
		if !isSchema {
			return choice
		}
		if ref, ok := branch["$ref"].(string); ok {
			branch = resolve(root, ref)
		}
		if name, ok := branch["type"].(string); ok {
			return name
		}
	}
	return nil
}

// resolve returns the schema that a reference points to, or nil. Those of a declaration all lead into "$defs".
func resolve(root object, ref string) object {
	definitions, _ := root["$defs"].(object)
	target, _ := definitions[strings.NewReplacer("#/$defs/", "", "~1", "/", "~0", "~").Replace(ref)].(object)
	return target
}
