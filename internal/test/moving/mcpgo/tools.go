// Package mcpgo is a tool that has moved over from mcp-go.
package mcpgo

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Square is what Draw takes.
type Square struct {
	// The length of a side, in pixels.
	//tool:minimum 1
	//tool:maximum 512
	//tool:default 64
	Side int `json:"side"`
}

// Draw returns a black square as a PNG image.
//
//tool:name draw
//tool:readOnly
func Draw(s Square) (tool.Content, error) {
	var data bytes.Buffer
	err := png.Encode(&data, image.NewGray(image.Rect(0, 0, s.Side, s.Side)))
	return tool.Content{tool.Image("image/png", data.Bytes()), tool.Text(fmt.Sprint(s.Side, " pixels wide"))}, err
}
