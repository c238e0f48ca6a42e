package tool

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestMiddlewareMemoryFitsItsSizeClass(t *testing.T) {
	const sizeClass, header = 768, 8
	assert.LessOrEqual(t, int(unsafe.Sizeof(middlewareMemory{})), sizeClass-header)
}
