package bedrocktool

import (
	"bytes"
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	smithyjson "github.com/aws/smithy-go/document/json"
)

// rawDocument is JSON that is sent as it is. The SDK's own documents sort an object's properties.
type rawDocument struct {
	document.Interface // for its unexported method
	data               []byte
}

func verbatim(data []byte) document.Interface {
	return rawDocument{document.NewLazyDocument(nil), data}
}

func (d rawDocument) MarshalSmithyDocument() ([]byte, error) { return bytes.Clone(d.data), nil }

func (d rawDocument) UnmarshalSmithyDocument(into any) error {
	decoder := json.NewDecoder(bytes.NewReader(d.data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	return smithyjson.NewDecoder().DecodeJSONInterface(value, into)
}
