package search

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStem(t *testing.T) {
	for want, words := range map[string]string{
		"creat": "create creates created creating", "queri": "query queries queried querying", "add": "add adds added adding",
		"run": "run runs running", "calcul": "calculate calculation calculator", "address": "address addresses",
		"hope": "hope hoping hopeful", "status": "status", "feed": "feed feeds feeding", "deploy": "deploy deploys deployment",
		"general": "general generally", "generat": "generate generation", "control": "control controlling", "tie": "ties tied",
	} {
		for word := range strings.FieldsSeq(words) {
			assert.Equal(t, want, stem(word), word)
		}
	}
}
