package compat

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Tool is one parsed definition.
type Tool struct {
	// Name is the name that a model calls.
	Name string
	// Same reports whether a Go name in the base's lock file and one in this tool's are the same
	// declaration, and Gone whether one in the base's is no longer declared. To compare lock files, set both.
	Same func(before, after string) bool
	Gone func(name string) bool
	// HasEnumFrom reports whether a property gets its values at run time, so that a served list may have an enum for it. It may be nil.
	HasEnumFrom func(path []string) bool
	// HasScopes says that a served list has the tool only for some callers.
	HasScopes bool

	entry   *lock.Entry // nil unless it is from a lock file
	wording wording
	input   *schema
	output  *schema // nil if the tool declares none
}

const saveAgain = "save it with `toolgen schema -format lock`, or `-format mcp`"

// otherFormats names each provider's format by a field that MCP's lacks.
var otherFormats = []struct{ field, format string }{
	{"input_schema", "anthropic"},
	{"function", "openai"},
	{"parametersJsonSchema", "gemini"},
	{"functionDeclarations", "gemini"},
	{"parameters", "responses"},
	{"toolSpec", "bedrock"},
}

// File is a parsed baseline.
type File struct {
	Tools   []Tool
	Locked  bool         // it is a lock file
	Version int          // of a lock file
	Entries []lock.Entry // of a lock file
}

// Parse reads a lock file, a JSON array of MCP definitions, or a reply to tools/list, in
// UTF-8, or in UTF-16 with a byte-order mark. It ignores an MCP definition's unknown fields.
func Parse(data []byte) (File, error) {
	text, err := decodeText(data)
	if err != nil {
		return File{}, err
	}
	if strings.TrimSpace(text) == "" {
		return File{}, errors.New("the file is empty; " + saveAgain)
	}
	text = eventData(text)
	root, err := jsontree.Parse(text)
	if err != nil {
		// Only encoding/json says where.
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
			line := 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
			return File{}, fmt.Errorf("invalid JSON on line %d: %w", line, err)
		}
		return File{}, fmt.Errorf("invalid JSON: %w", err)
	}
	if lock.Is(root) {
		return parseLock(root)
	}
	tools, err := parseDefinitions(root)
	return File{Tools: tools}, err
}

func parseLock(root *jsontree.Value) (File, error) {
	entries, err := lock.Read(root)
	if err != nil {
		return File{}, err
	}
	file := File{Locked: true, Version: 1, Entries: entries}
	for i, e := range entries {
		file.Version = e.Version
		tool := Tool{Name: e.Name, entry: &entries[i], wording: entryWording(e)}
		// What Read returns is JSON, and there may be no output.
		input, _ := jsontree.Parse(e.InputSchema)
		output, _ := jsontree.Parse(e.OutputSchema)
		if err := tool.compile(input, output); err != nil {
			return File{}, err
		}
		file.Tools = append(file.Tools, tool)
	}
	return file, nil
}

func parseDefinitions(root *jsontree.Value) ([]Tool, error) {
	list, err := listedTools(root)
	if err != nil {
		return nil, err
	}
	if list.Kind != jsontree.Array {
		return nil, fmt.Errorf("the file holds a JSON %s, not an array of tool definitions; %s", list.Kind.String(), saveAgain)
	}
	tools := make([]Tool, 0, len(list.Items))
	seen := map[string]bool{}
	for i, definition := range list.Items {
		tool, err := parseTool(definition, i+1)
		if err != nil {
			return nil, err
		}
		if seen[tool.Name] {
			return nil, fmt.Errorf("tool %q is defined twice", tool.Name)
		}
		seen[tool.Name] = true
		tools = append(tools, tool)
	}
	return tools, nil
}

// decodeText undoes what shells and editors do to a saved file. Windows PowerShell's > writes UTF-16.
func decodeText(data []byte) (string, error) {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		order = binary.BigEndian
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("the file is neither UTF-8 nor UTF-16 with a byte-order mark")
	default:
		return strings.TrimPrefix(string(data), "\uFEFF"), nil
	}
	if len(data)%2 != 0 {
		return "", errors.New("the file is UTF-16 that is cut off")
	}
	units := make([]uint16, 0, len(data)/2)
	for i := 2; i < len(data); i += 2 {
		units = append(units, order.Uint16(data[i:]))
	}
	return string(utf16.Decode(units)), nil
}

func parseTool(definition *jsontree.Value, position int) (Tool, error) {
	input := definition.Get("inputSchema")
	if input == nil {
		for _, other := range otherFormats {
			if definition.Get(other.field) != nil {
				return Tool{}, fmt.Errorf("the file is in the %s format (entry %d has %q, not \"inputSchema\"); %s",
					other.format, position, other.field, saveAgain)
			}
		}
	}
	name := definition.Get("name")
	if !name.Is(jsontree.String) || name.Text == "" {
		return Tool{}, fmt.Errorf("entry %d is not a tool definition: it has no name; %s", position, saveAgain)
	}
	if !input.Is(jsontree.Object) {
		return Tool{}, fmt.Errorf("tool %q has no inputSchema object; %s", name.Text, saveAgain)
	}
	tool := Tool{Name: name.Text, wording: toolWording(definition)}
	err := tool.compile(input, withoutCutNotice(definition.Get("outputSchema")))
	return tool, err
}

func (t *Tool) compile(input, output *jsontree.Value) (err error) {
	if t.input, err = compile(input, t.entry != nil); err != nil {
		return fmt.Errorf("tool %q: inputSchema: %w", t.Name, err)
	}
	if output != nil && output.Kind != jsontree.Null {
		if t.output, err = compile(output, t.entry != nil); err != nil {
			return fmt.Errorf("tool %q: outputSchema: %w", t.Name, err)
		}
	}
	return nil
}
