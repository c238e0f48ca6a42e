package tool

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
)

// setText keeps arguments for reading. It copies them only if they are short and a hook may read them later.
// Otherwise no decoded string refers to them, and so they stay in the caller's memory.
func (in *input) setText(arguments []byte) {
	if in.tool.rereadsArguments && len(arguments) <= wire.SharedInput {
		in.text = string(arguments)
		return
	}
	in.text = unsafe.String(unsafe.SliceData(arguments), len(arguments))
	if in.tool.rereadsArguments {
		in.large = new(largeInput)
	}
}

// largeInput keeps a large input for hooks, which may read it after the caller has reused its memory.
//
// Few hooks do, and such an input is mostly long strings, which decoding has just copied.
// So only the text between them is copied, and they are encoded again on demand.
type largeInput struct {
	long []wire.LongString // what the first reading found
	json func() string     // nil until leaveCallersMemory
}

// leaveCallersMemory copies what hooks may need, after the first reading of a large input.
func (in *input) leaveCallersMemory(valid, repaired bool) {
	if repaired { // Another reading must make the same repairs, so it needs the same text.
		in.large.long = nil
	}
	if valid {
		in.large.copyFrom(in.text)
	}
	in.text = ""
}

func (in *largeInput) copyFrom(text string) {
	var before, values []string
	size := len(text)
	for _, s := range in.long {
		// One that is not in the rest of text was read twice, as for a union, or came from a default.
		if at := address(s.Quoted) - address(text); at < uintptr(len(text)) {
			before, values = append(before, strings.Clone(text[:at])), append(values, s.Value)
			text = text[int(at)+len(s.Quoted):]
		}
	}
	rest := strings.Clone(text)
	in.long, in.json = nil, sync.OnceValue(func() string {
		if values == nil {
			return rest
		}
		json := make([]byte, 0, size)
		for i, value := range values {
			json = jsontree.AppendString(append(json, before[i]...), value)
		}
		return string(append(json, rest...))
	})
}

func address(s string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(s))) }
