// Package framework forwards to package provider.
//
// Deprecated: for released adapters only.
package framework

import (
	"fmt"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// SharedID is why a call that needs approval is declined when another of its reply has its ID.
const SharedID = tool.ReasonSharedID

// CheckFormat fails for a format that those adapters do not take.
func CheckFormat(f provider.Format) error {
	formats := []provider.Format{provider.Anthropic, provider.OpenAI, provider.Gemini, provider.Local}
	if !slices.Contains(formats, f) {
		return fmt.Errorf("the format must be one of %v, not %q", formats, f)
	}
	return nil
}

// Declaration is [provider.Declaration] with its schema parsed.
type Declaration struct {
	Name, Description string
	Schema            *jsontree.Value
}

// Declarations is [provider.Declarations].
func Declarations(f provider.Format, defs []tool.Definition) ([]Declaration, error) {
	declarations, err := provider.Declarations(f, defs)
	return dialect.Map(declarations, func(d provider.Declaration) Declaration {
		schema, _ := jsontree.Parse(string(d.InputSchema))
		return Declaration{d.Name, d.Description, schema}
	}), err
}

// Parts is [provider.Parts], less the documents that eino's Claude model does not take.
func Parts(f provider.Format, r tool.Result) tool.Content {
	return dialect.Map(provider.Parts(f, r), func(part tool.Part) tool.Part {
		if f == provider.Anthropic && part.Kind == tool.PartFile {
			return tool.Text(part.String())
		}
		return part
	})
}
