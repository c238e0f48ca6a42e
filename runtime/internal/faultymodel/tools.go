package faultymodel

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/gif"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The schemas are such as MCP servers have.
var schemas = []string{
	`{"type":"object"}`,
	`{"type":"object","properties":{"a":{"type":"array","items":{"type":"string"}},"b":{"$ref":"#/properties/a/items","description":"B."}}}`,
	`{"type":"object","properties":{"a":{"type":"string","nullable":true,"default":null}},"$defs":{"Unused":{"type":"object"}}}`,
	`{"$ref":"#/definitions/Args","definitions":{"Args":{"type":"object","properties":{"a":{"allOf":[{"$ref":"#/definitions/A"}]}}},"A":{"type":"integer"}}}`,
	`{"type":"object","properties":{"a":{"type":"string","not":{"$ref":"#/$defs/Open"}}},"$defs":{"Open":{"type":"object"}}}`,
}

var (
	small, wide, tooWide = picture(2), picture(2001), picture(8001)
	document             = tool.File("a report.pdf", "application/pdf", []byte("%PDF-1.7"))

	results = []tool.Result{
		{}, tool.TextResult(" \n"), tool.JSONResult([]byte(`{"$ref":"#/a","id":9007199254740993}`)),
		{Err: &tool.Error{Kind: tool.KindFailed, Message: "No."}},
		tool.ContentResult(tool.Text(""), tool.Image("image/jpeg", small), tool.Audio("audio/wav", []byte("wav"))),
		tool.ContentResult(tool.Image("image/png", []byte("<html>Sign in</html>")), tool.File("a.pdf", "application/pdf", small)),
		tool.ContentResult(tool.Image("image/png", animation()), tool.Image("image/png", nil)),
		tool.ContentResult(tool.Image("image/png", wide), tool.Image("image/png", tooWide)),
		tool.ContentResult(slices.Repeat([]tool.Part{tool.Image("image/png", small)}, 12)...),
		tool.ContentResult(document, document, document),
	}
)

func picture(width int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1)))
	return data.Bytes()
}

func animation() []byte {
	var data bytes.Buffer
	_ = gif.Encode(&data, image.NewGray(image.Rect(0, 0, 1, 1)), nil)
	return data.Bytes()
}

// tools are read and write, whose results depend on their argument n. It counts the writes of each n.
type tools struct {
	seed uint64

	mu     sync.Mutex
	writes map[int]int
}

func (t *tools) dispatcher() *tool.Dispatcher {
	define := func(name string, readOnly tool.Hint, schema uint64) tool.Set {
		def := tool.Definition{Name: name, ReadOnly: readOnly, InputSchema: schemas[schema%uint64(len(schemas))]}
		return adaptertest.Must(tool.Dynamic(def, func(_ context.Context, data []byte) (tool.Result, error) {
			var arguments struct{ N int }
			if err := json.Unmarshal(data, &arguments); err != nil {
				return tool.Result{}, err
			}
			if readOnly == tool.No {
				t.mu.Lock()
				defer t.mu.Unlock()
				t.writes[arguments.N]++
			}
			return pick(dice{rand.New(rand.NewPCG(t.seed, uint64(arguments.N)))}, results...), nil
		}))
	}
	return tool.NewDispatcher(adaptertest.Must(tool.Join(define("read", tool.Yes, t.seed), define("write", tool.No, 0))))
}

func (t *tools) ran() map[int]int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.writes)
}
