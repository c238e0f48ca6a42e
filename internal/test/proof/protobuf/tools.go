// Package protobuf has tools over protobuf messages, to compare with protojson.
//
//tool:protobuf
//tool:field Embedding.Id optional
package protobuf

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/toolgen/toolgen/internal/test/proof/protobuf/pb"
)

// Exchange keeps the message that a tool was given, and has it return another.
type Exchange struct{ Got, Reply proto.Message }

func exchange[M proto.Message](e *Exchange, got M) M {
	e.Got = got
	reply, _ := e.Reply.(M)
	return reply
}

// Takes and returns a message of proto3.
//
//tool:name modern
//tool:nolint missing-description
func (e *Exchange) modern(m *pb.Modern) *pb.Modern { return exchange(e, m) }

// Takes and returns a message of proto2.
//
//tool:name legacy
//tool:nolint missing-description
func (e *Exchange) legacy(m *pb.Legacy) *pb.Legacy { return exchange(e, m) }

// Takes and returns a message of an edition, whose fields are delimited.
//
//tool:name delimited
//tool:nolint missing-description
func (e *Exchange) delimited(m *pb.Delimited) *pb.Delimited { return exchange(e, m) }

// Takes and returns a message of well-known types.
//
//tool:name known
//tool:nolint missing-description
func (e *Exchange) known(m *pb.Known) *pb.Known { return exchange(e, m) }

// Plain is a struct of the user's that holds messages. Its own fields are as in encoding/json.
type Plain struct {
	Count int64                `json:"count"`
	Color pb.Color             `json:"color"`
	Wait  *durationpb.Duration `json:"wait"`
	Held  any                  `json:"held,omitempty"`
}

// Returns its arguments, with a message in an any.
//
//tool:name plain
//tool:nolint missing-description any-result
func plain(p Plain) Plain {
	p.Held = &pb.Modern_Inner{Size: pb.Modern_Inner_large_2x}
	return p
}

// Embedding promotes the fields of two messages, and shadows one.
type Embedding struct {
	*pb.Legacy
	*pb.Page
	Token int                    `json:"token,omitempty"`
	Value *structpb.Value        `json:"value,omitempty"`
	Label wrapperspb.StringValue `json:"label,omitempty"`
}

// Returns its arguments, which embed messages.
//
//tool:name embedding
//tool:nolint missing-description untyped-argument
func embedding(e *Embedding) *Embedding { return e }

// Either is a message or a word.
//
//tool:oneOf pb.Page string
type Either any

// Says whether it was given a message.
//
//tool:name either
//tool:nolint missing-description
func either(value Either) bool {
	_, isMessage := value.(proto.Message)
	return isMessage
}

// Returns a map whose keys are an enum.
//
//tool:name by_color
func byColor() map[pb.Color]int { return map[pb.Color]int{pb.Color_COLOR_RED: 1, 77: 2, -5: 3} }

// Takes one well-known type as a named parameter.
//
//tool:name lone
//tool:nolint missing-description
func lone(at *timestamppb.Timestamp) *emptypb.Empty { _ = at; return &emptypb.Empty{} }

// Returns some of the fields of a message.
//
//tool:name some
//tool:resultFields chosen_inner.size text
func some(*emptypb.Empty) *pb.Modern {
	return &pb.Modern{Text: "a", Flag: true, Choice: &pb.Modern_ChosenInner{ChosenInner: &pb.Modern_Inner{Size: 7, Back: &pb.Modern{}}}}
}
