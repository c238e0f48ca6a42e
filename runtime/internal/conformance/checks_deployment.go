package conformance

import (
	"context"
	"encoding/base64"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/tool"
)

// with returns a change that adds one tool to the fixture's.
func with(def tool.Definition, run func(context.Context) tool.Result) func(tool.Set) (tool.Set, error) {
	return func(set tool.Set) (tool.Set, error) {
		added, err := tool.Dynamic(def, func(ctx context.Context, _ []byte) (tool.Result, error) { return run(ctx), nil })
		if err != nil {
			return tool.Set{}, err
		}
		return tool.Join(set, added)
	}
}

func addedProperty(t *trial) verdict {
	withDrain := with(tool.Definition{Name: "drain", Description: "Drains a region.", NeedsApproval: true}, func(ctx context.Context) tool.Result {
		return tool.TextResult("drained " + tool.PropertyValue(ctx, "region"))
	})
	t.approves, t.change = true, func(set tool.Set) (tool.Set, error) {
		set, err := withDrain(set)
		require.NoError(t, err)
		set, err = set.FixProperty("count", "3")
		require.NoError(t, err)
		return set.AddProperty(tool.Property{Name: "region", Description: "Where to act.", Default: "eu",
			Values: func(context.Context) ([]string, error) { return []string{"eu", "us"}, nil },
		})
	}
	c := t.converse(call("refund", `{"item_id":7,"Region":"us"}`), call("refund", `{"item_id":8,"region":"mars"}`), call("refund", `{"item_id":9,"count":1}`))
	assert.Contains(t, c.offered("refund"), `"enum":["eu","us"]`)
	assert.NotContains(t, c.offered("refund"), `"count"`)
	require.Len(t, c.questions, 1)
	assert.Contains(t, c.questions[0], `"region":"us"`)
	assert.Contains(t, c.questions[0], `"count":3`)
	t.failed(c.results[1], "/region: ")
	t.failed(c.results[2], "/count: ")
	t.ran("refunded 3 of 7 for ann")

	t.succeeded(t.converse(call("drain", `{"region":"us"}`)).results[0], "drained us")
	c = t.converse(call("drain", `{}`))
	assert.Contains(t, c.questions[0], `"region":"eu"`)
	t.succeeded(c.results[0], "drained eu")
	return yes
}

// clientContent has a call that was approved too, since its result may take another way.
func clientContent(t *trial) verdict {
	const canary = "canary"
	t.approves = true
	for _, needsApproval := range []bool{false, true} {
		t.change = with(tool.Definition{Name: "pods", Description: "Lists pods.", NeedsApproval: needsApproval}, func(context.Context) tool.Result {
			return tool.ContentResult(tool.ForClient(tool.JSON([]byte(`{"pods":"`+canary+`"}`))), tool.Text("2 pods"),
				tool.ForClient(tool.Text(canary)), tool.ForClient(tool.Image("image/png", []byte(fixture.Image))))
		})
		c := t.converse(call("pods", `{}`))
		t.succeeded(c.results[0], "2 pods")
		assert.NotContains(t, c.results[0].text, canary)
		assert.NotContains(t, c.results[0].text, "image/png")
		assert.Empty(t, c.results[0].media)
		if !t.isMCP() {
			assert.NotContains(t, c.lastRequest.String(), canary)
			assert.NotContains(t, c.lastRequest.String(), base64.StdEncoding.EncodeToString([]byte(fixture.Image)))
		}
	}
	return yes
}
