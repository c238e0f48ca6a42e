// Command shop prints what a model would see of a shop's tools, then plays the model's calls.
// It needs no key. Two calls wait for your approval, and each is logged to standard error.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"strings"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func main() {
	if err := run(os.Stdin, os.Stdout, slog.Default()); err != nil {
		log.Fatal(err)
	}
}

func run(in io.Reader, out io.Writer, logger *slog.Logger) error {
	approvals := tool.MemoryStore() // Package sqlstore keeps them in a database.
	d := tool.NewDispatcher(store.NewTools(store.New()),
		tool.Use(slogtool.Middleware(logger)),
		tool.KeepApprovals(approvals),
		tool.ApproveWith(askAtTerminal(bufio.NewReader(in), out)),
	)
	customer := tool.WithReviewer(tool.WithPrincipal(context.Background(), store.DemoCustomer), "you")
	trusted := tool.WithScopes(customer, store.ScopeCancel, store.ScopeCredit)

	fmt.Fprintln(out, "# What the model sees")
	for _, def := range d.Definitions(trusted) {
		fmt.Fprintf(out, "\n%s\n%s\n%s\n", def.Name, def.Description, def.InputSchema)
	}

	play := func(ctx context.Context, title, name, arguments string) {
		fmt.Fprintf(out, "\n# %s\n> %s %s\n", title, name, arguments)
		fmt.Fprintln(out, d.Dispatch(ctx, tool.Call{Name: name, Arguments: []byte(arguments)}).Text())
	}
	play(customer, "A good call", "get_order_status", `{"order_id": "1002"}`)
	play(customer, "A refused call", "create_return_request", `{"order_id": "12345", "reason": "broken"}`)
	play(customer, "Another customer's order", "get_order_status", `{"order_id": "2001"}`)
	play(customer, "Without the scope", "cancel_order", `{"order_id": "1003"}`)
	play(trusted, "With the scope", "cancel_order", `{"order_id": "1003"}`)
	play(customer, "Repaired, then held for approval", "create_return_request", `{"orderId": 1001, "reason": "Wrong Item"}`)
	play(trusted, "A small amount needs no approval", "give_store_credit", `{"amount": 500}`)
	play(trusted, "A large one does", "give_store_credit", `{"amount": 5000}`)

	fmt.Fprintln(out, "\n# The record of approvals")
	history, err := tool.ListApprovals(context.Background(), approvals, tool.RecordQuery{})
	for _, a := range history {
		fmt.Fprintf(out, "%s: %s, answered by %s\n", a.Pending.Display(), a.State, a.Reviewer)
	}
	return err
}

func askAtTerminal(in *bufio.Reader, out io.Writer) tool.Approver {
	return func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		if call.Preview != "" {
			fmt.Fprintln(out, call.Preview)
		}
		fmt.Fprintf(out, "Allow %s? [y/N] ", call.Display())
		answer, _ := in.ReadString('\n') // No answer is a no.
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer == "y" || answer == "yes" {
			return tool.Approve, nil
		}
		return tool.Deny, nil
	}
}
