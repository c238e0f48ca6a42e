package main

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func play(answer string) (output, log string) {
	var out, logged strings.Builder
	run(strings.NewReader(answer), &out, slog.New(slog.NewTextHandler(&logged, nil)))
	return out.String(), logged.String()
}

func TestShop(t *testing.T) {
	output, log := play("y\ny\n")
	for _, want := range []string{
		`"pattern":"^\\d{4}$"`,
		`{"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}`,
		`/reason: expected one of "damaged", "wrong_item", "size", "changed_mind"`,
		"this customer has no order 2001",
		"You do not have permission to use cancel_order.",
		`"status":"canceled"`,
		`Allow create_return_request {"order_id":"1001","reason":"wrong_item"}?`,
		`{"return_id":"R-1001"}`,
		"{\"amount\": 500}\n500\n",
		`Allow give_store_credit {"amount":5000}? [y/N] 5500`,
	} {
		assert.Contains(t, output, want)
	}
	assert.NotContains(t, output, "customer-1", "the model never sees who the customer is")
	assert.Equal(t, 8, strings.Count(log, "\n"), "one record for each call")
}

func TestNoAnswerDenies(t *testing.T) {
	output, _ := play("")
	assert.Contains(t, output, "was denied")
	assert.NotContains(t, output, "R-1001")
	assert.NotContains(t, output, "5500")
}
