package tool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleWaitForTools() {
	set, err := tool.Dynamic(tool.Definition{Name: "copy_files"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		<-ctx.Done()
		return tool.TextResult("Stopped after 3 of 10 files."), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Without WaitForTools, the model would only be told of a timeout.
	d := tool.NewDispatcher(set, tool.DefaultTimeout(50*time.Millisecond), tool.WaitForTools())
	fmt.Println(d.Dispatch(context.Background(), tool.Call{Name: "copy_files"}).Text())
}

func ExampleIdempotencyKey() {
	set, err := tool.Dynamic(tool.Definition{Name: "charge"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		return tool.TextResult("Charged, with the key " + tool.IdempotencyKey(ctx)), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// A queue may deliver a message twice, so its ID is the key.
	call := tool.Call{Name: "charge", IdempotencyKey: "message-42"}
	fmt.Println(tool.NewDispatcher(set).Dispatch(context.Background(), call).Text())
	// Output: Charged, with the key message-42
}

func ExampleCall_Refuse() {
	set, err := tool.Dynamic(tool.Definition{Name: "deploy"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("Deployed."), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	call := tool.Call{Name: "deploy"}.Refuse(errors.New("this run has used up its budget"))
	fmt.Println(tool.NewDispatcher(set).Dispatch(context.Background(), call).Text())
	// Output: The call of deploy was denied, and did not run: this run has used up its budget
}
