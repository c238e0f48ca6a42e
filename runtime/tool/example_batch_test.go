package tool_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleBatch() {
	deploy, _ := tool.Dynamic(tool.Definition{Name: "deploy"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("Deployed."), nil
	})
	d := tool.NewDispatcher(deploy, tool.HaltOnFailure())

	// A framework hands over the calls of one turn, one at a time.
	var batch tool.Batch
	ctx, call := context.Background(), tool.Call{Name: "deploy"}
	fmt.Println(batch.Dispatch(ctx, d, call).Text())
	fmt.Println(batch.Dispatch(ctx, d, call.Refuse(errors.New("one deployment is enough"))).Text())
	fmt.Println(batch.Dispatch(ctx, d, call).Text())
	// Output:
	// Deployed.
	// The call of deploy was denied, and did not run: one deployment is enough
	// deploy did not run, because an earlier call of this turn did not succeed, or is waiting for approval.
}
