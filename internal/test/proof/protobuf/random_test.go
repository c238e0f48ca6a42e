package protobuf

import (
	"math"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// random fills messages, and notes which fields it has set.
type random struct {
	*rand.Rand
	set     map[protoreflect.FullName]bool
	unknown bool // enums may have numbers that have no name
}

func pick[T any](r random, values ...T) T { return values[r.IntN(len(values))] }

func (r random) fill(m protoreflect.Message, depth int) {
	if known := r.wellKnown(m.Interface(), depth); known != nil {
		proto.Merge(m.Interface(), known)
		return
	}
	fields := m.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		if field.Cardinality() != protoreflect.Required && (depth > 3 || r.IntN(2+2*depth) > 0) {
			continue
		}
		r.set[field.FullName()] = true
		switch {
		case field.IsList():
			for list := m.Mutable(field).List(); r.IntN(3) > 0; {
				list.Append(r.value(field, list.NewElement, depth))
			}
		case field.IsMap():
			for entries := m.Mutable(field).Map(); r.IntN(3) > 0; {
				entries.Set(r.value(field.MapKey(), nil, depth).MapKey(), r.value(field.MapValue(), entries.NewValue, depth))
			}
		default:
			m.Set(field, r.value(field, func() protoreflect.Value { return m.NewField(field) }, depth))
		}
	}
}

func (r random) value(field protoreflect.FieldDescriptor, empty func() protoreflect.Value, depth int) protoreflect.Value {
	bits := pick(r, 0, 1, math.MaxUint64, 1<<63, 1<<63-1, 1<<31, 1<<53+1, r.Uint64(), r.Uint64N(1000))
	switch field.Kind() {
	case protoreflect.BoolKind:
		return protoreflect.ValueOf(bits%2 == 1)
	case protoreflect.Int32Kind:
		return protoreflect.ValueOf(int32(bits))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return protoreflect.ValueOf(uint32(bits))
	case protoreflect.Int64Kind, protoreflect.Sint64Kind:
		return protoreflect.ValueOf(int64(bits))
	case protoreflect.Uint64Kind:
		return protoreflect.ValueOf(bits)
	case protoreflect.FloatKind:
		return protoreflect.ValueOf(float32(r.float()))
	case protoreflect.DoubleKind:
		return protoreflect.ValueOf(r.float())
	case protoreflect.StringKind:
		return protoreflect.ValueOf(r.text())
	case protoreflect.BytesKind:
		return protoreflect.ValueOf(pick(r, []byte{}, []byte{0xfb, 0xff}, []byte(r.text())))
	case protoreflect.EnumKind:
		enum := field.Enum()
		if r.unknown && !enum.IsClosed() && enum.Name() != "NullValue" && r.IntN(4) == 0 {
			return protoreflect.ValueOfEnum(99)
		}
		return protoreflect.ValueOfEnum(enum.Values().Get(r.IntN(enum.Values().Len())).Number())
	}
	message := empty()
	r.fill(message.Message(), depth+1)
	return message
}

func (r random) finite() float64 {
	return pick(r, 0, math.Copysign(0, -1), 1, -2.5, 1e-7, 1e21, 1.2345678901234568e20, r.NormFloat64(), r.NormFloat64()*1e30)
}

func (r random) float() float64 {
	return pick(r, r.finite(), r.finite(), r.finite(), pick(r, math.NaN(), math.Inf(1), math.Inf(-1)))
}

func (r random) text() string {
	return pick(r, "", "a", "null", "7", "NaN", "<é\n\"😀\u2028", "a/b~c")
}

// wellKnown returns a valid value for a message that not every setting of its fields suits, and otherwise nil.
func (r random) wellKnown(m proto.Message, depth int) proto.Message {
	nanos := pick(r, 0, 500_000_000, 1000, 1, r.Int32N(1e9))
	switch m.(type) {
	case *timestamppb.Timestamp:
		return &timestamppb.Timestamp{Seconds: pick(r, 0, -1, -62135596800, 253402300799, r.Int64N(2e9)), Nanos: nanos}
	case *durationpb.Duration:
		sign := pick[int32](r, 1, -1)
		return &durationpb.Duration{Seconds: int64(sign) * pick[int64](r, 0, 90, 315576000000), Nanos: sign * nanos}
	case *fieldmaskpb.FieldMask:
		return &fieldmaskpb.FieldMask{Paths: pick(r, nil, []string{"a"}, []string{"display_name", "user.int32_value"})}
	case *structpb.Value:
		value, _ := structpb.NewValue(r.json(depth))
		return value
	}
	return nil
}

func (r random) json(depth int) any {
	if depth < 4 && r.IntN(3) == 0 {
		return pick[any](r, []any{}, map[string]any{}, []any{r.json(depth + 1), nil}, map[string]any{r.text(): r.json(depth + 1)})
	}
	return pick[any](r, nil, true, r.text(), r.finite())
}
