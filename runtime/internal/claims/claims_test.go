package claims

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheRecordInMemoryForgetsOnlyWhatHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r record
		claim := func(id int) bool {
			return r.claim(strconv.Itoa(id), time.Now().Add(100*time.Second))
		}
		for id := range 5000 {
			assert.True(t, claim(id))
			assert.False(t, claim(max(id-99, 0)))
			assert.LessOrEqual(t, len(r.expires), 200)
			time.Sleep(time.Second)
		}
	})
}
