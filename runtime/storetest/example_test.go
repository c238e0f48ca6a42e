package storetest_test

import (
	"context"
	"fmt"

	"github.com/toolgen/toolgen/runtime/storetest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleTestStore() {
	store := tool.MemoryStore() // Use an empty store of your own.
	if err := storetest.TestStore(context.Background(), store); err != nil {
		fmt.Println(err) // In a test, t.Fatal(err).
		return
	}
	fmt.Println("ok")
	// Output: ok
}
