package columns

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAbsentNullAndAValueSurviveApproval(t *testing.T) {
	direct := tool.NewDispatcher(NewTools(&Table{}))
	guarded := tool.NewDispatcher(NewTools(&Table{}), tool.ApproveWhen(func(context.Context, string, EditArgs) bool { return true }))
	for arguments, want := range map[string]string{
		`{}`:                                    `{}`,
		`{"reminder":null,"retry":null}`:        `{"reminder":null,"retry":null}`,
		`{"reminder":{},"retry":{"pause":5.0}}`: `{"reminder":{"before":"1h0m0s"},"retry":{"times":3,"pause":5}}`,
		`{"Retry":"{\"PAUSE\":\"1e1\",\"times\":null}"}`: `{"retry":{"times":3,"pause":10}}`,
	} {
		assert.Equal(t, want, call(t, direct, ToolEdit, arguments).Text())

		var pending tool.Pending
		require.NoError(t, json.Unmarshal([]byte(marshal(t, call(t, guarded, ToolEdit, arguments).Pending)), &pending))
		assert.Equal(t, want, guarded.Resume(t.Context(), pending).Text())
	}
}

func TestGuardsSeeWhatAParameterHolds(t *testing.T) {
	d := tool.NewDispatcher(NewTools(&Table{}),
		tool.ApproveWhen(func(_ context.Context, _ string, r Reminder) bool { return r.Before > time.Hour }),
		tool.ApproveWhen(func(_ context.Context, _ string, r Retry) bool { return r.Times > 3 }),
	)
	for arguments, want := range map[string]tool.Kind{
		`{"reminder":{"before":"2h"}}`:    tool.KindApprovalRequired,
		`{"retry":{"times":4,"pause":1}}`: tool.KindApprovalRequired,
		`{"reminder":{"before":"-1h"}}`:   tool.KindInvalidArguments,
		`{"reminder":{"sender":"x"}}`:     tool.KindInvalidArguments,
	} {
		result := call(t, d, ToolEdit, arguments)
		require.NotNil(t, result.Err, arguments)
		assert.Equal(t, want, result.Err.Kind, arguments)
	}
	assert.Nil(t, call(t, d, ToolEdit, `{"reminder":null,"retry":{"pause":1}}`).Err)
}
