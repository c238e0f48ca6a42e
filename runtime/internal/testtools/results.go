package testtools

import (
	"encoding/json"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Record has one field of each kind that the writer knows.
type Record struct {
	Text   string          `json:"text"`
	Wide   float64         `json:"wide"`
	Narrow float32         `json:"narrow"`
	Big    uint64          `json:"big"`
	Quoted int64           `json:"quoted,string"`
	When   time.Time       `json:"when,omitzero"`
	Bytes  []byte          `json:"bytes,omitempty"`
	Raw    json.RawMessage `json:"raw,omitempty"`
	List   []int           `json:"list"`
	ByID   map[int]string  `json:"by_id"`
	Next   *Record         `json:"next,omitempty"`
	Any    any             `json:"any,omitempty"`
	Traps  *Traps          `json:"traps,omitempty"`
}

// Typed returns the service's value, which is a record.
//
//tool:name typed
func (s *Service) Typed() *Record {
	record, _ := s.Value.(*Record)
	return record
}

// Untyped returns the service's value, whatever it is.
//
//tool:name untyped
//tool:readOnly
func (s *Service) Untyped() any { return s.Value }

// Show returns the service's value, which is content.
//
//tool:name show
//tool:readOnly
func (s *Service) Show() tool.Content {
	content, _ := s.Value.(tool.Content)
	return content
}
