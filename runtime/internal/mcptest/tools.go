package mcptest

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The conformance suite fixes the names of the tools in this file, and what they do.

// Returns one line of plain text, the simplest result there is.
//
//tool:name test_simple_text
//tool:readOnly
func simpleText() string { return "This is a simple text response for testing." }

// Returns a PNG image that is one pixel in size.
//
//tool:name test_image_content
//tool:readOnly
func imageContent() (tool.Content, error) {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		return nil, err
	}
	return tool.Content{tool.Image("image/png", data.Bytes())}, nil
}

// silence is two samples of 8-bit mono sound at 8 kHz.
const silence = "RIFF\x26\x00\x00\x00WAVE" +
	"fmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00" +
	"data\x02\x00\x00\x00\x80\x80"

// Plays a moment of silence, recorded in the WAV format.
//
//tool:name test_audio_content
//tool:readOnly
func audioContent() tool.Content { return tool.Content{tool.Audio("audio/wav", []byte(silence))} }

// Hands over a small text file, embedded in the result as a resource.
//
//tool:name test_embedded_resource
//tool:readOnly
func embeddedResource() tool.Content {
	return tool.Content{tool.File("test://embedded-resource", "text/plain", []byte("This is an embedded resource."))}
}

// Gives text, a picture and a file together in a single answer.
//
//tool:name test_multiple_content_types
//tool:readOnly
func mixedContent() (tool.Content, error) {
	picture, err := imageContent()
	if err != nil {
		return nil, err
	}
	return tool.Content{tool.Text("Three kinds of content:"), picture[0], embeddedResource()[0]}, nil
}

// Always fails, to show how an error reaches the client.
//
//tool:name test_error_handling
//tool:readOnly
func alwaysFail() error { return errors.New("it always does") }

// Works for a short while, and reports three times how far it has come.
//
//tool:name test_tool_with_progress
//tool:readOnly
func withReports(ctx context.Context) string {
	for _, done := range []float64{0, 50, 100} {
		tool.ReportProgress(ctx, done, 100, "")
		// The suite's client drops a report that arrives together with the result.
		time.Sleep(50 * time.Millisecond)
	}
	return "Done."
}
