package frozen_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func readPending2(t *testing.T, name string) []byte { return read(t, "../pending2/"+name) }

func TestTheSamplesOfPendingVersion2AreUntouched(t *testing.T) {
	sum := checksum(t, dir+"../pending2/", "refund.json", "schema.json", "ship.json")
	assert.Equal(t, "dcb0a91686ef3357f50bc93f92863f7143d78923c8a9973c53148f0f09389a76", sum)
}

func TestAPendingOfVersion2StillResumes(t *testing.T) {
	ctx := tool.WithScopes(tool.WithPrincipal(t.Context(), "customer-1"), "finance")
	var refund, ship tool.Pending
	require.NoError(t, json.Unmarshal(readPending2(t, "refund.json"), &refund))
	require.NoError(t, json.Unmarshal(readPending2(t, "ship.json"), &ship))
	assert.Equal(t, "paid 250 to customer-1", dispatcher().Resume(ctx, refund).Text())

	// This schema holds the digest to its spelling of strings and numbers, and to the keywords that it leaves out.
	schema := strings.ReplaceAll(string(readPending2(t, "schema.json")), "Old words.", "New words.")
	set, err := tool.Dynamic(tool.Definition{Name: "ship", NeedsApproval: true, InputSchema: schema},
		func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
	require.NoError(t, err)
	result := tool.NewDispatcher(set).Resume(ctx, ship)
	assert.Equal(t, []string{"call_2", "send", `{"description":"Zoë"}`}, []string{result.ID, result.CalledAs, result.Text()})
}
