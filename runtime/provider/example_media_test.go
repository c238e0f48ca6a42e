package provider_test

import (
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleTextOnly() {
	chart := tool.ContentResult(tool.Text("Sales rose."), tool.Image("image/png", []byte("\x89PNG\r\n\x1a\n")))
	for _, part := range provider.TextOnly([]tool.Result{chart})[0].Content() {
		fmt.Println(part.Kind)
	}
	// Output:
	// text
	// text
}

func ExampleTrimMedia() {
	var history []json.RawMessage
	for i := range 7 {
		result := tool.ContentResult(tool.File(fmt.Sprint("invoice", i), "application/pdf", []byte("%PDF-1.7")))
		result.ID = fmt.Sprint("call_", i)
		messages, err := provider.Results(provider.Bedrock, []tool.Result{result})
		if err != nil {
			log.Fatal(err)
		}
		history = append(history, messages...)
	}
	// Before each request:
	if err := provider.TrimMedia(provider.Bedrock, history); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(fmt.Sprintf("%s", history), `"document":`), "documents are left")
	// Output: 5 documents are left
}
