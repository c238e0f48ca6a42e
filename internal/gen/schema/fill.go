// Package schema builds the JSON Schemas of a model with invopop/jsonschema, in the form that most clients accept.
package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Fill sets the schemas of each tool, and of each type with a schema directive.
func Fill(pkg *model.Package) (err error) {
	pkg.PropertyLists = map[string]bool{}
	write := func(name string, root *model.Type, output bool) (string, []codec.EnumSite) {
		b, w := newBuilder(root, output), &writer{written: map[*jsonschema.Schema]*jsontree.Value{}}
		tree := w.schema(b.root(root))
		if failure := errors.Join(b.err, w.err); failure != nil {
			err = fmt.Errorf("writing the schema of %s: %w", name, failure)
		}
		for _, object := range b.objects {
			pkg.PropertyLists[w.written[object].Get("properties").String()] = true
		}
		sources := map[*jsontree.Value]string{}
		for s, source := range b.sources {
			sources[w.written[s]] = source
		}
		return tree.String(), enumSites(tree, sources)
	}
	for _, t := range pkg.Tools {
		t.InputSchema, t.EnumSites = write(t.Name, t.Args, false)
		if t.Result != nil && t.Result.Kind != model.Content {
			t.OutputSchema, _ = write(t.Name, t.Result, true)
		}
	}
	for _, s := range pkg.Schemas {
		s.InputSchema, _ = write(s.Name, s.Decoded, false)
	}
	return err
}

// enumSites finds the strings whose values are known only at run time.
func enumSites(root *jsontree.Value, sources map[*jsontree.Value]string) (sites []codec.EnumSite) {
	root.Walk(func(path []string, value *jsontree.Value) {
		if source := sources[value]; source != "" {
			sites = append(sites, codec.EnumSite{Source: source, Pointer: "/" + strings.Join(lists.Map(path, wire.EscapePointer), "/")})
		}
	})
	return sites
}
