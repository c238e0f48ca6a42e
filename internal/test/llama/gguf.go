package llama

import (
	"bytes"
	"encoding/binary"
)

// The codes of GGUF's value types.
const (
	ggufUint32  uint32 = 4
	ggufFloat32 uint32 = 6
	ggufBool    uint32 = 7
	ggufString  uint32 = 8
	ggufArray   uint32 = 9
)

// gguf builds a model file of version 3, whose tensors are all float32 matrices of one width.
type gguf struct {
	settings, tensors      uint64
	metadata, index, table bytes.Buffer
}

func put(out *bytes.Buffer, values ...any) {
	for _, v := range values {
		if s, ok := v.(string); ok {
			put(out, uint64(len(s)), []byte(s))
		} else if err := binary.Write(out, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
}

// set adds a setting: its type's code, then its value.
func (g *gguf) set(key string, typeAndValue ...any) {
	g.settings++
	put(&g.metadata, key)
	put(&g.metadata, typeAndValue...)
}

func (g *gguf) tensor(name string, rows ...[width]float32) {
	const dimensions, float32Tensor = uint32(2), uint32(0)
	g.tensors++
	put(&g.index, name+".weight", dimensions, uint64(width), uint64(len(rows)), float32Tensor, uint64(g.table.Len()))
	put(&g.table, rows)
}

func (g *gguf) bytes() []byte {
	const version, alignment = uint32(3), 32 // A row is a multiple of it.
	var file bytes.Buffer
	put(&file, []byte("GGUF"), version, g.tensors, g.settings, g.metadata.Bytes(), g.index.Bytes())
	put(&file, make([]byte, -file.Len()&(alignment-1)), g.table.Bytes())
	return file.Bytes()
}
