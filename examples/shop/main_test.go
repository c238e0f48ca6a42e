package main

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func play(t *testing.T, answer string) (output, log string) {
	var out, logged strings.Builder
	require.NoError(t, run(strings.NewReader(answer), &out, slog.New(slog.NewTextHandler(&logged, nil))))
	return out.String(), logged.String()
}

func TestShop(t *testing.T) {
	output, log := play(t, "y\ny\n")
	for _, want := range []string{
		`"pattern":"^\\d{4}$"`,
		`{"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}`,
		`/reason: expected one of "damaged", "wrong_item", "size", "changed_mind"`,
		"this customer has no order 2001",
		"You do not have permission to use cancel_order.",
		`"status":"canceled"`,
		"The customer sends back: Rain jacket.\n" + `Allow create_return_request {"order_id":"1001","reason":"wrong_item"} for {"customer":"customer-1"}?`,
		`{"return_id":"R-1001"}`,
		"{\"amount\": 500}\n500\n",
		`Allow give_store_credit {"amount":5000} for {"customer":"customer-1"}? [y/N] 5500`,
		`give_store_credit {"amount":5000} for {"customer":"customer-1"}: finished, answered by you`,
	} {
		assert.Contains(t, output, want)
	}
	definitions, _, _ := strings.Cut(output, "# A good call")
	assert.NotContains(t, definitions, `"customer"`, "the model cannot choose the customer")
	assert.Equal(t, 8, strings.Count(log, "\n"), "one record for each call")
}

func TestNoAnswerDenies(t *testing.T) {
	output, _ := play(t, "")
	assert.Contains(t, output, "was denied")
	assert.Contains(t, output, "declined, answered by you")
	assert.NotContains(t, output, "R-1001")
	assert.NotContains(t, output, "5500")
}
