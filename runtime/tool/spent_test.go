package tool

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheRecordInMemoryForgetsOnlyWhatHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var record spentIDs
		claim := func(id int) bool {
			first, _ := record.claim(t.Context(), strconv.Itoa(id), time.Now().Add(100*time.Second))
			return first
		}
		for id := range 5000 {
			assert.True(t, claim(id))
			assert.False(t, claim(max(id-99, 0)))
			assert.LessOrEqual(t, len(record.expires), 200)
			time.Sleep(time.Second)
		}
	})
}
