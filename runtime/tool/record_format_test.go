package tool

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A field that is added to Pending must be added to its textFields.
func TestARecordHoldsAPendingAsEncodingJSONWritesIt(t *testing.T) {
	p := Pending{Version: 3, Expires: time.Now().Add(time.Hour).UTC()}
	for field, value := range reflect.ValueOf(&p).Elem().Fields() {
		if value.Kind() == reflect.String && field.Name != "Via" {
			value.SetString(field.Name + "\x00\"é")
		}
	}
	record := (&Approval{Pending: p, State: StateWaiting}).nextRecord()
	var data struct{ Pending Pending }
	require.NoError(t, json.Unmarshal([]byte(record.Data), &data))
	assert.Equal(t, p, data.Pending)

	read, err := decodeRecord(record)
	require.NoError(t, err)
	assert.Equal(t, p, read.Pending)
}
