package mediatype_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/mediatype"
)

func TestIsText(t *testing.T) {
	for _, name := range []string{"text/csv", " Text/Plain; charset=utf-8", "application/json", "application/ld+json", "image/svg+xml", "application/yaml"} {
		assert.True(t, mediatype.IsText(name, []byte("é")), name)
		assert.False(t, mediatype.IsText(name, []byte{0xff}), name)
	}
	for _, name := range []string{"", "application/pdf", "application/json+zip", "image/png; comment=text/json"} {
		assert.False(t, mediatype.IsText(name, []byte("a")), name)
	}
}
